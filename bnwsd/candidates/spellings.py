"""What WordNet holds for a spelling: its entries, and the multiwords that it begins."""

import functools
import re
import zlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from bnwsd.candidates.closed import PLACEHOLDERS
from bnwsd.candidates.morphology import VERB, Base, Inflection, american, bases, fold
from bnwsd.lexicon import Lexicon
from bnwsd.text import POS

Analysis = tuple[int, int]
"""An entry, and the `Inflection` of it that a spelling is."""

_CACHED = 60_000
_LONGEST = 100
_WORD = re.compile(r"\bone's|[^\s_./'-]+")


@dataclass(slots=True)
class Branch:
    """The entries that some words spell, and the words that may follow in longer ones."""

    entries: list[int] = field(default_factory=list)
    following: dict[str, "Branch"] = field(default_factory=dict)


Path = tuple[Branch, tuple[tuple[int, int, Inflection], ...], int]
"""A branch, each inflection on the way to it (position, part of speech, kind), and its depth."""


@dataclass(frozen=True, slots=True)
class Spelling:
    """One token's spelling.

    Attributes:
        word: Its folded form.
        code: A hash of that.
        analyses: The entries that it may be by itself.
        steps: For each word within it, that word's base forms; first the word itself, with -1.
        keys: The base forms of its first word.
        paths: The multiwords that it begins.
        awaits: The words that may come next in those.
    """

    word: str
    code: int
    analyses: tuple[Analysis, ...]
    steps: tuple[tuple[Base, ...], ...]
    keys: frozenset[str]
    paths: tuple[Path, ...]
    awaits: frozenset[str]


class Spellings:
    """Looks spellings up, and remembers the recent ones."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._bounds = np.searchsorted(lexicon.entry_pos, range(len(POS) + 1)).tolist()
        self._irregular: dict[str, list[tuple[str, int]]] = {}
        for pos, table in enumerate(lexicon.exceptions):
            for form in (form for form in table if not form.isalpha()):
                entries = (lexicon.entry(lemma, pos) for lemma in table[form])
                rows = self._irregular.setdefault(_WORD.findall(form)[0], [])
                rows += [(form, entry) for entry in entries if entry >= 0]
        self._of_word = functools.lru_cache(_CACHED)(self._look_up)
        self._tree = functools.lru_cache(_CACHED)(self._grow)
        self._followers = functools.lru_cache(_CACHED)(self._find_followers)
        self.solid = functools.lru_cache(_CACHED)(self._analyse_word)

    def of(self, form: str) -> Spelling:
        """The record of a word or phrase in any case and inflection."""
        return self._of_word(fold(form[:_LONGEST]))

    def advance(self, paths: Sequence[Path], steps: Sequence[Sequence[Base]]) -> Sequence[Path]:
        """The paths that go on through some more words."""
        for step in steps:
            paths = [
                (branch, changes if pos < 0 else (*changes, (depth, pos, inflection)), depth + 1)
                for parent, changes, depth in paths
                for word, pos, inflection in step
                if (branch := parent.following.get(word))
            ]
        return paths

    def completed(self, paths: Sequence[Path]) -> list[Analysis]:
        """The entries at which paths end, if only a word that can be their head is inflected."""
        found: dict[int, int] = {}
        for branch, changes, depth in paths:
            for entry in branch.entries:
                if not changes:
                    found[entry] = Inflection.NONE
                elif len(changes) == 1 and changes[0][1] == self._lexicon.entry_pos[entry]:
                    position, pos, inflection = changes[0]
                    if pos != VERB or position in (0, depth - 1):
                        found.setdefault(entry, inflection)
        return list(found.items())

    def verbs(self, analyses: Sequence[Analysis]) -> list[Analysis]:
        """Those analyses that are of verbs."""
        return [analysis for analysis in analyses if self._lexicon.entry_pos[analysis[0]] == VERB]

    def _look_up(self, word: str) -> Spelling:
        words = _WORD.findall(word)
        steps = tuple(self._step(part) for part in words)
        first = steps[0] if steps else ()
        roots = [
            (tree, () if pos < 0 else ((0, pos, inflection),), 1)
            for base, pos, inflection in first
            if (tree := self._tree(base))
        ]
        paths = tuple(self.advance(roots, steps[1:]))
        analyses = self._analyse(word, words, paths)
        if len(steps) == 1:
            awaits = self._followers(tuple(dict.fromkeys(b for b, _, _ in first if self._tree(b))))
        else:
            awaits = frozenset(word for branch, _, _ in paths for word in branch.following)
        code = zlib.crc32(word.encode(errors="replace"))
        return Spelling(word, code, analyses, steps, frozenset(b[0] for b in first), paths, awaits)

    def _analyse(self, word: str, words: list[str], paths: Sequence[Path]) -> tuple[Analysis, ...]:
        analyses = self._analyse_word(word)
        if not words or word[0] == "'" and analyses:
            return analyses
        if words != [word]:
            analyses = tuple(dict([*self.completed(paths), *analyses]).items())
            return analyses or self._analyse_word("".join(words))
        return analyses or self._respelled(word)

    def _analyse_word(self, word: str) -> tuple[Analysis, ...]:
        entry_of = self._lexicon.entry
        itself = [(word, pos, Inflection.NONE) for pos in range(len(POS))]
        found: dict[int, int] = {}
        for lemma, pos, inflection in itself + bases(word, self._lexicon):
            if (entry := entry_of(lemma, pos)) >= 0:
                found.setdefault(entry, int(inflection))
        return tuple(found.items())

    def _respelled(self, word: str) -> tuple[Analysis, ...]:
        """The entries of a word in American spelling, or with a space or hyphen put into it."""
        if (other := american(word)) != word and (analyses := self._analyse_word(other)):
            return analyses
        for cut in range(3, len(word) - 1) if len(word) < 25 else ():
            if (tree := self._tree(word[:cut])) is not None:
                paths = self.advance([(tree, (), 1)], [self._step(word[cut:])])
                if found := self.completed(paths):
                    return tuple(found)
        return ()

    def _step(self, word: str) -> tuple[Base, ...]:
        same = (word, PLACEHOLDERS[word]) if word in PLACEHOLDERS else (word,)
        return (*((base, -1, Inflection.NONE) for base in same), *bases(word, self._lexicon))

    def _find_followers(self, words: tuple[str, ...]) -> frozenset[str]:
        return frozenset().union(*(tree.following for w in words if (tree := self._tree(w))))

    def _grow(self, word: str) -> Branch | None:
        """The tree of the lemmas that go on after a word, if any do."""
        root = Branch()
        for lemma, entry in (*self._lemmas_after(word), *self._irregular.get(word, ())):
            branch = root
            for following in _WORD.findall(lemma)[1:]:
                branch = branch.following.get(following) or branch.following.setdefault(
                    following, Branch()
                )
            branch.entries.append(entry)
        return root if root.following or root.entries else None

    def _lemmas_after(self, word: str) -> Iterator[tuple[str, int]]:
        lemmas = self._lexicon.entry_lemmas
        for low, high in zip(self._bounds, self._bounds[1:], strict=False):
            # Every separator sorts before the letters.
            entry, limit = bisect_left(lemmas, f"{word}'", low, high), f"{word}a"
            while entry < high and lemmas[entry] < limit:
                if not lemmas[entry][len(word)].isdigit():
                    yield lemmas[entry], entry
                entry += 1
