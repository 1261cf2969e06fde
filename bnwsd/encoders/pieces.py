"""From tokens to windows of word pieces, the encoder's input."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from bnwsd.arrays import Array, gather, offsets_of, rows_of, runs

WINDOW = 128
"""The most pieces in one pass, with the two marks that open and close it."""
POOLED = 6
"""The most pieces of a word whose states are averaged."""

_ROOM = WINDOW - 2
_MARGIN = 24  # The least context on either side of a word, where its sentence has that much.
_STRIDE = _ROOM - 2 * _MARGIN
_TREEBANK = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")"}


class Speller:
    """A pretrained model's tokeniser, applied to one spelling at a time."""

    def __init__(self, path: Path) -> None:
        from tokenizers import Tokenizer

        tokenizer: Any = Tokenizer.from_file(str(path))
        # Release 1.0 has to compile a tokeniser, and users of transformers may have an earlier one.
        if hasattr(tokenizer, "compile"):
            tokenizer.padding = tokenizer.truncation = None
            tokenizer = tokenizer.compile()
        else:
            tokenizer.no_padding()
            tokenizer.no_truncation()
        self._tokenizer = tokenizer
        self.opening, self._unknown, self.closing = self._tokenizer.encode("\N{SNOWMAN}").ids
        self.spell = functools.lru_cache(maxsize=1 << 16)(self._spell)

    def _spell(self, form: str) -> list[int]:
        """A token's pieces: at least one."""
        plain = _TREEBANK.get(form, form).replace("_", " ").encode(errors="replace").decode()
        return self._tokenizer.encode(plain, add_special_tokens=False).ids or [self._unknown]


@dataclass(frozen=True)
class Group:
    """Windows of one length, which need no padding, and the words to read in them.

    Attributes:
        pieces: [window, position] the pieces.
        words: [word] which of all the words these are.
        pooled: [word, POOLED] each word's pieces, as indices into the flattened `pieces`.
        shares: [word, POOLED] their weights in the word's mean; zero where it has fewer.
    """

    pieces: Array
    words: Array
    pooled: Array
    shares: Array


@dataclass(frozen=True)
class Windows:
    """Stretches of sentences, and where some words lie in them.

    Attributes:
        offsets: [window + 1] cuts `pieces`.
        pieces: Each window's pieces, between the opening and closing marks.
        word_offsets: [window + 1] cuts `words`.
        words: The words read in each window.
        positions: [word, POOLED] its pieces' positions in its window, then zeros.
    """

    offsets: Array
    pieces: Array
    word_offsets: Array
    words: Array
    positions: Array

    def batches(self, size: int, order: Array | None = None) -> Iterator[Array]:
        """The windows in `order`, or all, in sets of equal length and about `size` pieces."""
        order = np.arange(len(self.offsets) - 1) if order is None else order
        lengths = np.diff(self.offsets)[order]
        for length in np.unique(lengths):
            alike = order[lengths == length]
            yield from np.array_split(alike, min(len(alike), -(-len(alike) * length // size)))

    def group(self, windows: Array) -> Group:
        """Some windows of equal length, as the encoder takes them."""
        pieces = self.pieces[gather(self.offsets, windows)[1]].reshape(len(windows), -1)
        offsets, index = gather(self.word_offsets, windows)
        words = self.words[index]
        positions = self.positions[words]
        used = (positions > 0).astype(np.float32)
        pooled = positions + pieces.shape[1] * rows_of(offsets)[:, None]
        return Group(pieces, words, pooled, used / used.sum(axis=1, keepdims=True))


def lay_out(
    speller: Speller,
    forms: Sequence[str],
    form: Array,
    sentence_offsets: Array,
    word_offsets: Array,
    word_tokens: Array,
) -> Windows:
    """The windows that some words need, each word being a row of `word_tokens`.

    `forms`, `form` and `sentence_offsets` are as in `Tokens`. A sentence that is too long has
    overlapping windows, and a word is read in the one that has it nearest the middle.
    """
    spelled = [speller.spell(spelling) for spelling in forms]
    token_offsets, index = gather(offsets_of([len(pieces) for pieces in spelled]), form)
    text = np.fromiter(chain.from_iterable(spelled), np.int64)[index]

    piece_offsets, word_pieces = gather(token_offsets, word_tokens)
    bounds = piece_offsets[word_offsets]
    slots = bounds[:-1, None] + np.arange(POOLED)
    places = word_pieces[np.minimum(slots, bounds[1:, None] - 1)]

    edges = token_offsets[sentence_offsets]
    sentence = np.searchsorted(edges, places[:, 0], "right") - 1
    low, high = edges[sentence], edges[sentence + 1]
    start = low + (places[:, 0] - low - _MARGIN) // _STRIDE * _STRIDE
    start = np.maximum(low, np.minimum(start, high - _ROOM))
    end = np.minimum(start + _ROOM, high)
    inside = (slots < bounds[1:, None]) & (places < end[:, None])
    positions = np.where(inside, places - start[:, None] + 1, 0)

    starts, first, window = np.unique(start, return_index=True, return_inverse=True)
    offsets, source = runs(starts - 1, end[first] - starts + 2)
    pieces = text.take(source, mode="clip")
    pieces[offsets[:-1]], pieces[offsets[1:] - 1] = speller.opening, speller.closing
    words = np.argsort(window, kind="stable")
    return Windows(offsets, pieces, offsets_of(np.bincount(window)), words, positions)
