"""What users hand to a tagger, as a checked `Text`."""

import sys
from dataclasses import dataclass, field
from itertools import accumulate
from typing import TYPE_CHECKING

import numpy as np

from bnwsd.arrays import Array
from bnwsd.errors import InputError
from bnwsd.parsing.labels import LABELLED, parse_of
from bnwsd.parsing.syntax import UNKNOWN, Syntax
from bnwsd.text import Text, Token

if TYPE_CHECKING:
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
    columns = doc.to_array(["ORTH", "SPACY", "IDX", "LENGTH", "SENT_START", *LABELLED]).T
    start, length, opens = columns[2:5].view(np.int64)
    tag, dep, head = parse_of(columns[5:])
    syntax = Syntax(start, start + length, tag, dep, np.where(dep == UNKNOWN, UNKNOWN, head))
    sentences = tuple(start[opens == 1].tolist()) if opens[1:].all() and len(doc) > 1 else None
    return _DocText(_spelled(doc, columns[0], columns[1]), sentences=sentences, syntax=syntax)


def _spelled(doc: "Doc", spellings: Array, spaced: Array) -> str:
    """The same as `doc.text`, which makes an object for every token."""
    strings = doc.vocab.strings
    return "".join(
        [
            strings[word] + " " if space else strings[word]
            for word, space in zip(spellings.tolist(), spaced.tolist(), strict=True)
        ]
    )
