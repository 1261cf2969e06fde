"""What WordNet holds for a spelling: its entries, and the multiwords that it goes on."""

import functools
import zlib
from array import array
from collections.abc import Sequence
from typing import NamedTuple

from bnwsd.candidates.closed import PLACEHOLDERS, traits
from bnwsd.candidates.index import Index, words_of
from bnwsd.candidates.morphology import ANY_POS, BARE, VERB, Base, S, american, bases, fold
from bnwsd.lexicon import Lexicon

NO_LETTERS, LOWER, INITIAL, CAPITALISED, ACRONYM = range(5)
"""Letter cases. A capital is `INITIAL` where a sentence opens. Stored weights depend on these."""

Analysis = tuple[int, int]
"""An entry, and the inflection of it that a spelling is."""

Path = tuple[str, int, int]
"""Some words' base forms, joined, with the part of speech and inflection of the changed one."""

_CACHED = 60_000
_LONGEST = 100


class Spelling(NamedTuple):
    """One token's spelling.

    Attributes:
        word: Its folded form.
        numbers: In int64: its hash, traits, case and number of words, then its analyses.
        analyses: The entries that it may be by itself.
        steps: For each word within it, that word and its base forms.
        paths: The ways in which it may begin a multiword.
        bases: The base forms of its first word, with a space after each.
    """

    word: str
    numbers: bytes
    analyses: tuple[Analysis, ...]
    steps: tuple[tuple[Base, ...], ...]
    paths: tuple[Path, ...]
    bases: str


class Spellings:
    """Looks spellings up, and remembers the recent ones.

    Attributes:
        lexicon: WordNet.
        index: Its index.
        of: The `Spelling` of a word or phrase in any case and inflection.
    """

    def __init__(self, lexicon: Lexicon, index: Index) -> None:
        self.index = index
        self.lexicon = lexicon
        self._pos = lexicon.entry_pos.tobytes()
        self.of = functools.lru_cache(_CACHED)(self._look_up)

    def advance(
        self, paths: Sequence[Path], steps: Sequence[Sequence[Base]], hyphenated: bool = False
    ) -> Sequence[Path]:
        """The paths that go on through some more words, with at most one of all inflected.

        A later word takes a verb's "s" only after a hyphen: "dry-cleans", but not "take places".
        """
        row = self.index.row
        for step in steps:
            longer = []
            for path, changed, before in paths:
                for word, pos, inflection in step:
                    if inflection and (
                        before or (pos == VERB and inflection == S and not hyphenated)
                    ):
                        continue
                    if row(key := f"{path}_{word}") is not None:
                        longer.append((key, max(changed, pos), inflection or before))
            paths = longer
        return paths

    def completed(self, paths: Sequence[Path]) -> tuple[Analysis, ...]:
        """The entries at which paths end, if their inflection suits the part of speech."""
        found: dict[int, int] = {}
        for key, pos, inflection in paths:
            for entry in self.index.entries(key):
                if pos in (ANY_POS, self._pos[entry]):
                    found.setdefault(entry, inflection)
        return tuple(found.items())

    def closed_up(self, first: Spelling, last: Spelling) -> tuple[Analysis, ...]:
        """The entries that are two words written as one."""
        step = last.steps[0] if len(last.steps) == len(first.steps) == 1 else ()
        return self.completed([(first.word + base, pos, change) for base, pos, change in step])

    def closest(self, analyses: Sequence[Analysis], separator: str) -> tuple[Analysis, ...]:
        """Of lemmas that differ only in their separators, the one that is most like the text."""
        lemmas = self.lexicon.entry_lemmas
        best: dict[tuple[int, str], Analysis] = {}
        for analysis in sorted(analyses, key=lambda analysis: separator not in lemmas[analysis[0]]):
            entry = analysis[0]
            best.setdefault((self._pos[entry], "".join(words_of(lemmas[entry]))), analysis)
        return tuple(best.values())

    def verbs(self, analyses: Sequence[Analysis]) -> tuple[Analysis, ...]:
        """Those analyses that are of verbs."""
        return tuple(analysis for analysis in analyses if self._pos[analysis[0]] == VERB)

    def _look_up(self, form: str) -> Spelling:
        word = fold(form[:_LONGEST])
        words = words_of(word)
        steps: tuple[tuple[Base, ...], ...]
        if words == [word]:
            first = paths = self._step(word)
            steps, analyses = (first,), self.completed(first) or self._respelled(word, first)
        else:
            steps = tuple(map(self._step, words))
            first = steps[0] if steps else ()
            paths = tuple(self.advance(first, steps[1:], "-" in word))
            analyses = self._punctuated(word, words, paths)
        header = (zlib.crc32(word.encode(errors="replace")), traits(word), _case(form), len(steps))
        numbers = array("q", sum(analyses, header)).tobytes()
        return Spelling(word, numbers, analyses, steps, paths, "".join([f"{b[0]} " for b in first]))

    def _step(self, word: str) -> tuple[Base, ...]:
        if word in PLACEHOLDERS:
            return (word, ANY_POS, BARE), (PLACEHOLDERS[word], ANY_POS, BARE)
        return (word, ANY_POS, BARE), *bases(word, self.lexicon)

    def _punctuated(
        self, word: str, words: list[str], paths: Sequence[Path]
    ) -> tuple[Analysis, ...]:
        """The entries of a spelling as it stands, with other separators, or with none."""
        whole = ((word.replace(" ", "_"), ANY_POS, BARE), *self._step(word))
        found = self.completed([*whole, *paths] if len(words) > 1 else whole)
        separator = next((mark for mark in ".'-" if mark in word), "_")
        if found or not words:
            return self.closest(found, separator)
        return self.completed(self._step("".join(words)))

    def _respelled(self, word: str, step: Sequence[Base]) -> tuple[Analysis, ...]:
        """The entries of a word in American spelling, or with a separator put into it."""
        row = self.index.row
        paths = [(f"{word}.", ANY_POS, BARE)]
        if (other := american(word)) != word:
            paths += self._step(other)
        paths += [
            (key, pos, inflection)
            for base, pos, inflection in step
            for cut in range(3, len(base) - 2)
            if row(key := f"{base[:cut]}_{base[cut:]}") is not None
        ]
        return self.completed(paths)


def _case(form: str) -> int:
    if form.islower():
        return LOWER
    if form.isupper() and len(form) > 1:
        return ACRONYM
    return CAPITALISED if form != form.lower() else NO_LETTERS
