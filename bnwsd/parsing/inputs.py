"""What users hand to a tagger, as a checked `Text`."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import DEP, TAG
from bnwsd.errors import InputError
from bnwsd.parsing.syntax import UNKNOWN, Syntax
from bnwsd.text import Text, Token

if TYPE_CHECKING:
    from spacy.strings import StringStore
    from spacy.tokens import Doc

MAX_CHARACTERS = 100_000_000
"""The longest text: about thirty times War and Peace."""


@dataclass(frozen=True, slots=True, repr=False)
class _DocText(Text):
    """The text of a spaCy `Doc`, with its tokens as arrays."""

    syntax: Syntax = field(kw_only=True, compare=False)


def as_text(source: object) -> Text:
    """A string, a list of token strings, a spaCy `Doc` or `Span`, or a `Text`, as a `Text`.

    Raises:
        InputError: It is none of these, or is longer than `MAX_CHARACTERS`.
    """
    spacy_types = sys.modules.get("spacy.tokens")
    if isinstance(source, Text):
        text = source
    elif isinstance(source, str):
        text = Text(source)
    elif isinstance(source, list | tuple) and all(isinstance(word, str) for word in source):
        if all(" " in word.strip() for word in source) and len(" ".join(source).split()) > 3:
            raise InputError(
                f"a list is one text's tokens, but {source[0]!r:.40} and the rest look like "
                "texts; give several texts to `pipe`"
            )
        ends = accumulate(len(word) + 1 for word in source)
        tokens = (Token(end - len(w) - 1, end - 1) for w, end in zip(source, ends, strict=True))
        text = Text(" ".join(source), tokens=tuple(tokens))
    elif spacy_types and isinstance(source, spacy_types.Doc):
        text = _doc_text(source)
    elif spacy_types and isinstance(source, spacy_types.Span):
        text = _doc_text(source.as_doc())
    else:
        raise InputError(
            f"cannot tag {type(source).__name__} {source!r:.40}; give a str (decode bytes first), "
            "a list of token strings, a spaCy Doc or a bnwsd.Text"
        )
    if not isinstance(text.text, str):
        raise InputError(f"a Text holds a str, not {type(text.text).__name__}; decode it first")
    if len(text.text) > MAX_CHARACTERS:
        raise InputError(
            f"{text.id or 'the text'} has {len(text.text):,} characters, and the limit is "
            f"{MAX_CHARACTERS:,}; divide it into several documents"
        )
    return text


def given_syntax(text: Text) -> Syntax | None:
    """The tokens that come with a text, if any do."""
    if isinstance(text, _DocText):
        return text.syntax
    if text.tokens is None:
        return None
    syntax = Syntax.of_tokens(text.tokens)
    edges = np.concatenate([[0], np.column_stack([syntax.start, syntax.end]).ravel()])
    if (np.diff(edges, append=len(text.text)) < 0).any():
        raise InputError(
            f"the tokens of {text.id or 'the text'} overlap, are out of order or lie outside it; "
            "give character offsets in text order"
        )
    return syntax.keeping(syntax.end > syntax.start)


def _doc_text(doc: "Doc") -> Text:
    strings = doc.vocab.strings
    columns = doc.to_array(["ORTH", "SPACY", "IDX", "LENGTH", "TAG", "DEP", "HEAD", "SENT_START"])
    orth, spaced, _, _, tag, dep, _, _ = columns.T
    _, _, start, length, _, _, step, opens = columns.view(np.int64).T
    pairs = zip(orth.tolist(), spaced.tolist(), strict=True)
    text = "".join([strings[word] + " " * space for word, space in pairs])
    syntax = Syntax(
        start,
        start + length,
        label_indices(tag, strings, TAG, UNKNOWN),
        np.where(dep == 0, UNKNOWN, label_indices(dep, strings, DEP, 0)),
        np.where(dep == 0, UNKNOWN, np.arange(len(doc)) + step),
    )
    sentences = tuple(start[opens == 1].tolist()) if opens[1:].all() and len(doc) > 1 else None
    return _DocText(text, sentences=sentences, syntax=syntax)


def label_indices(
    hashes: Array, strings: "StringStore", labels: Mapping[str, int], other: int
) -> Array:
    """Our index of each of spaCy's labels."""
    distinct, index = np.unique(hashes, return_inverse=True)
    return np.array([labels.get(strings[key], other) for key in distinct.tolist()], np.int64)[index]
