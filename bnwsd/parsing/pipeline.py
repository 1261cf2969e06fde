"""spaCy's English pipeline: loading it, and running it on tokens that we have chosen."""

import functools
import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from bnwsd import resources
from bnwsd.arrays import Array
from bnwsd.errors import ResourceError
from bnwsd.parsing.labels import LABELLED, parse_of

if TYPE_CHECKING:
    from spacy.language import Language

_UNUSED = ("senter", "attribute_ruler", "lemmatizer", "ner")
_TOKENS_AT_ONCE = 2000
_MAX_SPELLINGS = 150_000
_CLIPPED = re.compile(r"ca|wo|sha|gon|na|nt|.*['.].*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Piece:
    """Words that the parser reads together.

    Attributes:
        words: The spellings.
        spaced: Whether a space follows each.
        opens: 1 where a sentence must start, -1 where none may, and 0 where the parser decides.
    """

    words: list[str]
    spaced: list[bool]
    opens: Array


def load_parser(**options: Any) -> "Language":
    """A new copy of the spaCy pipeline that bnwsd parses with, fetched on first need.

    Args:
        options: Passed to `spacy.load`, as in `exclude=["ner"]`.
    """
    import spacy

    folder = resources.parser_folder()
    try:
        return spacy.load(folder, **options)
    except (OSError, ValueError) as error:
        cause = str(error).strip().partition("\n")[0]
        raise ResourceError(
            f"cannot load the parser in {folder} ({cause}); "
            "remove that folder and run `bnwsd download`"
        ) from error


class Pipeline:
    """The tokeniser, tagger and parser, loaded on first use and used by one thread at a time."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._lengths: dict[str, tuple[int, ...]] = {}

    @functools.cached_property
    def _nlp(self) -> "Language":
        nlp = load_parser(exclude=_UNUSED)
        # The model knows "n't" by the norm that the tokeniser gives it, and given words lack that.
        for pieces in nlp.tokenizer.rules.values():  # type: ignore[union-attr]
            for spelling, *norm in (piece.values() for piece in pieces):
                if norm and _CLIPPED.fullmatch(spelling) and spelling != "'s":
                    nlp.vocab[spelling].norm_ = norm[0]
        return nlp

    def token_lengths(self, chunks: Sequence[str]) -> Array:
        """The length of each token in some runs of characters without spaces."""
        with self._lock:
            known = self._lengths
            if len(known) > _MAX_SPELLINGS:
                known.clear()
            if new := [chunk for chunk in dict.fromkeys(chunks) if chunk not in known]:
                doc = self._nlp.tokenizer(" ".join(new) + " ")
                lengths, spaced = doc.to_array(["LENGTH", "SPACY"]).T
                flat, ends = lengths.tolist(), (np.flatnonzero(spaced) + 1).tolist()
                rows = (tuple(flat[low:high]) for low, high in pairwise([0, *ends]))
                known.update(zip(new, rows, strict=True))
            return np.fromiter(chain.from_iterable([known[chunk] for chunk in chunks]), np.int64)

    def parse(self, pieces: Sequence[Piece]) -> tuple[Array, Array, Array]:
        """The tag, dependency and head of every word, counted through all the pieces."""
        with self._lock:
            nlp = self._nlp
            columns = [rows for group in _groups(pieces) for rows in _parse(nlp, group)]
            # spaCy keeps every spelling that it has met; a fresh copy forgets them.
            if len(nlp.vocab) > _MAX_SPELLINGS:
                del self._nlp
        tag, dep, head = parse_of(np.concatenate(columns).T)
        return tag.clip(0), dep.clip(0), head


def _groups(pieces: Sequence[Piece]) -> Iterator[Sequence[Piece]]:
    first = size = 0
    for last, piece in enumerate(pieces, 1):
        size += len(piece.words)
        if size >= _TOKENS_AT_ONCE or last == len(pieces):
            yield pieces[first:last]
            first, size = last, 0


def _parse(nlp: "Language", pieces: Sequence[Piece]) -> list[Array]:
    from spacy.tokens import Doc

    docs = [Doc(nlp.vocab, piece.words, piece.spaced) for piece in pieces]
    for doc, piece in zip(docs, pieces, strict=True):
        doc.from_array(["SENT_START"], piece.opens.astype(np.uint64))  # type: ignore[arg-type]
    return [doc.to_array(list(LABELLED)) for doc in nlp.pipe(docs, batch_size=len(docs))]
