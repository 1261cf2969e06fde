"""Cutting a long document into parts, by a rule that depends on that document alone."""

import re
from collections.abc import Iterator

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import Part
from bnwsd.text import Text

PART_CHARACTERS = 65_000
"""The longest part, about 10,000 words, unless one given sentence is longer."""

_BREAKS = (
    re.compile(r"(?:\n[^\S\n]*\n|\r\r)"),
    re.compile(r"""(?<=[a-z]{3})[.!?]["'”’)]*\s(?=\s{0,9}["'“‘(]?[A-Z])"""),
    re.compile(r"[.!?]\s|\n"),
    re.compile(r"\s"),
)


def is_short(text: Text) -> bool:
    """Whether the text is one part, whatever it holds."""
    return len(text.text) <= PART_CHARACTERS


def cut_parts(text: Text, sentences: Array | None, unbroken: list[Array]) -> Iterator[Part]:
    """Parts of about equal length that tile a text.

    Args:
        text: The document.
        sentences: Sorted offsets that are the only places to cut, or None to find places.
        unbroken: [2, span] arrays of sorted starts and ends of spans that no cut may divide.
    """
    start, length = 0, len(text.text)
    while length - start > PART_CHARACTERS:
        share = (length - start) // -((start - length) // PART_CHARACTERS)
        if sentences is None:
            end = _last_break(text.text, start + share // 2, start + share)
        else:
            after = np.searchsorted(sentences, start + share // 2)
            before = np.searchsorted(sentences, start + share, "right") - 1
            end = int(sentences[max(before, after)]) if after < len(sentences) else length
        for starts, ends in unbroken:
            holder = np.searchsorted(starts, end) - 1
            end = max(end, int(ends[holder])) if holder >= 0 else end
        if end >= length:
            break
        yield Part(text, start, end)
        start = end
    yield Part(text, start, length)


def _last_break(text: str, low: int, high: int) -> int:
    """The last paragraph's end in a stretch; failing that a sentence's, a line's or a word's."""
    for pattern in _BREAKS:
        if ends := [match.end() for match in pattern.finditer(text, low, high)]:
            return ends[-1]
    return high
