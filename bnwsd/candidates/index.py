"""An index from a word, or from words joined by underscores, to WordNet's entries."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

import numpy as np

from bnwsd.arrays import Array, offsets_of, pack_strings, unpack_strings
from bnwsd.candidates.screen import Screen
from bnwsd.lexicon import Lexicon
from bnwsd.text import POS

_WORD = re.compile(r"one's(?<![^\s_-]one's)|[^\s_./'-]+")
_SEARCHES_BEFORE_HASHING = 1000


def words_of(phrase: str) -> list[str]:
    """The words of a folded lemma or spelling, whatever separates them."""
    return [phrase] if phrase.isalpha() else _WORD.findall(phrase)


def index_arrays(lexicon: Lexicon) -> dict[str, Array]:
    """The keys that are not simply the lemma of one entry, which are too slow to find at start.

    They are lemmas of several parts of speech, multiwords with hyphens, periods, apostrophes or
    irregular inflection, and, with no entries of their own, the beginnings of multiwords.
    """
    spelled = list(enumerate(lexicon.entry_lemmas))
    spelled += [
        (entry, form)
        for pos, table in enumerate(lexicon.exceptions)
        for form, lemmas in table.items()
        if len(words_of(form)) > 1
        for entry in (lexicon.entry(lemma, pos) for lemma in lemmas)
        if entry >= 0
    ]
    entries: dict[str, list[int]] = defaultdict(list)
    for entry, lemma in spelled:
        words = words_of(lemma)
        for key in dict.fromkeys([lemma, "_".join(words) if len(words) > 1 else lemma]):
            entries[key] += [entry] * (entry not in entries[key])
        for size in range(2, len(words)):
            entries.setdefault("_".join(words[:size]), [])
    extra = {
        key: own
        for key, own in sorted(entries.items())
        if len(own) != 1 or lexicon.entry_lemmas[own[0]] != key
    }
    return {
        "index_keys": pack_strings(extra),
        "index_offsets": offsets_of([len(own) for own in extra.values()]).astype(np.int32),
        "index_entries": np.array([entry for own in extra.values() for entry in own], np.int32),
    }


class Index:
    """The index of a lexicon, given its `index_arrays`.

    Attributes:
        row: The row of a lemma, or of two or more words that begin one; otherwise None.
    """

    def __init__(self, lexicon: Lexicon, arrays: Mapping[str, Array]) -> None:
        self._packed = arrays["index_keys"]
        self._offsets, self._entries = arrays["index_offsets"].data, arrays["index_entries"].data
        self._lemmas, self._extra = lexicon.entry_lemmas, unpack_strings(arrays["index_keys"])
        self._lexicon = lexicon
        self._searches = 0
        self.row: Callable[[str], int | None] = self._search

    def entries(self, key: str) -> Sequence[int]:
        """The entries under a key, of any part of speech."""
        row = self.row(key)
        if row is None:
            return ()
        if row < len(self._lemmas):
            return (row,)
        row -= len(self._lemmas)
        return self._entries[self._offsets[row] : self._offsets[row + 1]]

    def is_sound(self) -> bool:
        """Whether its arrays fit each other, which compiled loops do not check."""
        is_whole = (
            self._packed[-1:].tobytes() == b"\n" and len(self._offsets) == len(self._extra) + 1
        )
        return is_whole and self._offsets[-1] == len(self._entries)

    @cached_property
    def screen(self) -> Screen:
        """The test for its multiwords, made on first use."""
        is_whole = np.append(np.ones(len(self._lemmas), bool), np.diff(self._offsets) > 0)
        return Screen(np.append(pack_strings(self._lemmas), self._packed), is_whole)

    def _search(self, key: str) -> int | None:
        """Binary search, until the input is long enough to repay building a dictionary."""
        self._searches += 1
        if self._searches == _SEARCHES_BEFORE_HASHING:
            keys = self._lemmas + self._extra
            self.row = dict(zip(keys, range(len(keys)), strict=True)).get
        at = bisect_left(self._extra, key)
        if self._extra[at : at + 1] == [key]:
            return len(self._lemmas) + at
        entry = max(self._lexicon.entry(key, pos) for pos in range(len(POS)))
        return entry if entry >= 0 else None
