"""Where sentences must and must not start, and how much the parser reads at once."""

import re

import numpy as np

from bnwsd.arrays import Array
from bnwsd.parsing.syntax import Syntax

MAX_SENTENCE = 600
"""The most tokens that the parser reads as one piece, and so in a sentence that it finds."""

_LONG_SENTENCE = 80
_BLANK_LINE = re.compile(r"\n[ \0]*\n")
_STOPS = frozenset([".", "!", "?", "...", "…"])
_PAUSES = frozenset([";", ":", ","])


def forced_starts(
    view: str,
    origin: int,
    syntax: Syntax,
    forms: list[str],
    sentences: Array | None,
    targets: Array,
) -> Array:
    """[token] 1 where a sentence must start, -1 where none may, 0 where the parser decides."""
    opens = np.full(len(forms) + 1, 0 if sentences is None else -1)
    if sentences is None:
        sentences = np.array([blank.end() for blank in _BLANK_LINE.finditer(view)]) + origin
        if len(forms) > _LONG_SENTENCE:
            _keep_long_sentences(opens, forms, np.searchsorted(syntax.start, sentences))
        _, last, first = np.searchsorted(syntax.start, targets)
        for low, high in zip(*np.compress(last - first > 1, [first, last], 1), strict=True):
            opens[low + 1 : high] = -1
    opens[syntax.start.searchsorted(sentences)] = 1
    opens[0] = 1
    return opens[:-1]


def piece_offsets(words: list[str], opens: Array) -> list[int]:
    """Cut words wherever a sentence must start, and at the best place in a long stretch."""
    offsets = [0]
    for end in [*(np.flatnonzero(opens[1:] == 1) + 1).tolist(), len(words)]:
        while end - offsets[-1] > MAX_SENTENCE:
            places = range(offsets[-1] + MAX_SENTENCE, offsets[-1] + 1, -1)
            offsets.append(_best_cut(words, places))
        offsets.append(end)
    return offsets


def _best_cut(words: list[str], places: range) -> int:
    for place in places:
        if words[place - 1] in _STOPS and words[place][0].isupper():
            return place
    for marks in (_STOPS, _PAUSES):
        for place in places[: len(places) // 2]:
            if words[place - 1] in marks:
                return place
    return places[len(places) // 2]


def _keep_long_sentences(opens: Array, forms: list[str], paragraphs: Array) -> None:
    """Forbid breaks in a long stretch that ends with a stop, where the parser tends to see some."""
    after_stops = [index for index, form in enumerate(forms, 1) if form in _STOPS]
    bounds = np.union1d([0, *after_stops], paragraphs).astype(np.int64)
    for stretch in np.flatnonzero(np.diff(bounds) > _LONG_SENTENCE).tolist():
        low, high = bounds[stretch : stretch + 2]
        if high - low <= MAX_SENTENCE and forms[high - 1] in _STOPS:
            opens[low + 2 : high] = -1
