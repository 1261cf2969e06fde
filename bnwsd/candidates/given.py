"""What a source fixes about its words: targets, lemmas and parts of speech."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from operator import attrgetter
from typing import TypeVar

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import Part
from bnwsd.candidates.closed import Trait, traits
from bnwsd.candidates.context import Context
from bnwsd.candidates.morphology import BARE, NOUN, VERB
from bnwsd.candidates.spellings import Analysis, Spellings
from bnwsd.text import POS, Span, Target

_Item = TypeVar("_Item")


@dataclass(slots=True)
class Given:
    """The words of a batch that their sources say something about.

    Attributes:
        target: [token] the index of the target that it heads, or -1.
        pos: [token] the index of its given part of speech, or -1.
        is_taken: [token] whether it is in a target or a given multiword, and so in no other.
        is_excluded: [token] whether the source says that it is no content word.
        analyses: The only entries that some tokens may be.
        members: All the tokens of each word that has several, by its head.
    """

    target: Array
    pos: Array
    is_taken: Array
    is_excluded: Array
    analyses: dict[int, tuple[Analysis, ...]] = field(default_factory=dict)
    members: dict[int, list[int]] = field(default_factory=dict)


def head_of(members: Sequence[int], pos: int, context: Context) -> int:
    """The token of a multiword that carries its node."""
    spellings = context.spellings
    words = [token for token in members if spellings[token].steps] or list(members)
    if pos == VERB:
        return words[0]
    if pos == NOUN:
        for token, following in pairwise(words[:-1]):
            if traits(spellings[following].word) & Trait.PREPOSITION.value:
                return token
    content = [token for token in words if context.is_open[token]]
    return (content or words)[-1]


class GivenReader:
    """Collects what the texts of one batch give."""

    def __init__(self, context: Context, spellings: Spellings) -> None:
        self._context, self._spellings, self._lexicon = context, spellings, spellings.lexicon
        size = len(context.tokens)
        self._given = Given(*np.full((2, size), -1), *np.zeros((2, size), bool))

    def read(self) -> Given:
        """Targets first, then the other given tokens."""
        tokens = self._context.tokens
        bounds = tokens.sentence_offsets[tokens.part_offsets].tolist()
        for part, low, high in zip(tokens.parts, bounds, bounds[1:], strict=False):
            if part.text.targets or part.text.tokens:
                self._read_part(part, low, tokens.start[low:high].tolist())
        return self._given

    def _read_part(self, part: Part, low: int, starts: list[int]) -> None:
        def members(*spans: Span) -> list[int]:
            ranges = (range(*(low + bisect_left(starts, edge) for edge in span)) for span in spans)
            return sorted({token for tokens in ranges for token in tokens})

        tokens, targets = part.text.tokens or (), part.text.targets or ()
        annotated = {
            (token.start, token.end): token
            for token in map(tokens.__getitem__, _within(part, tokens, attrgetter("start")))
            if token.lemma or token.pos is not None
        }
        asked = [(members(*targets[i].parts), i) for i in _within(part, targets, _target_start)]
        # A short target goes first, so that a longer one around it leaves it its token.
        for inside, index in sorted(asked, key=lambda pair: len(pair[0])):
            lemma, pos, spans = targets[index].lemma, targets[index].pos, targets[index].parts
            if len(spans) == 1 and (token := annotated.get(spans[0])):
                lemma, pos = lemma or token.lemma, pos or token.pos
            self._fix(inside, lemma, pos, index)
        for span, token in annotated.items():
            inside = members(span)
            if token.pos == "":
                self._given.is_excluded[inside] = True
            elif not any(self._given.is_taken[member] for member in inside):
                self._fix(inside, token.lemma, token.pos, -1)

    def _fix(self, members: list[int], lemma: str | None, pos: str | None, target: int) -> None:
        given, context = self._given, self._context
        free = [token for token in members if given.target[token] < 0]
        if not free:
            return
        wanted = POS.index(pos) if pos in POS else -1
        words = [context.spellings[token] for token in members]
        spelling = words[0]
        if len(words) > 1:
            spelling = self._spellings.of(" ".join(word.word for word in words))
        analyses = self._analyses(spelling.analyses, lemma, wanted)
        if not analyses and target < 0:
            return
        head = free[0]
        if len(members) > 1:
            tagged = VERB if context.is_verb[members[0]] else wanted
            head = head_of(
                free, self._lexicon.entry_pos[analyses[0][0]] if analyses else tagged, context
            )
            analyses = analyses or self._analyses(words[members.index(head)].analyses, None, wanted)
            given.members[head] = members
        given.analyses[head], given.target[head], given.pos[head] = analyses, target, wanted
        if target >= 0 or len(members) > 1:
            for member in members:
                given.is_taken[member] = True

    def _analyses(
        self, spelled: tuple[Analysis, ...], lemma: str | None, pos: int
    ) -> tuple[Analysis, ...]:
        """The lemma's entries, or else the spelling's; in the part of speech if any is."""
        lexicon = self._lexicon
        named: list[int] = []
        if lemma:
            record = self._spellings.of(lemma)
            exact = record.word.replace(" ", "_")
            if pos >= 0 and (entry := lexicon.entry(exact, pos)) >= 0:
                return ((entry, dict(spelled).get(entry, BARE)),)
            bare = [entry for entry, inflection in record.analyses if not inflection]
            named = [entry for entry in bare if lexicon.entry_lemmas[entry] == exact] or bare
        inflections = dict(spelled)
        of_lemma = tuple((entry, inflections.get(entry, BARE)) for entry in named)
        for analyses in (of_lemma, spelled) if pos >= 0 else ():
            if agreeing := tuple(a for a in analyses if lexicon.entry_pos[a[0]] == pos):
                return agreeing
        return of_lemma or spelled


def _within(part: Part, items: Sequence[_Item], start: Callable[[_Item], int]) -> range:
    """The indices of the items, which are in text order, that start in a part."""
    return range(bisect_left(items, part.start, key=start), bisect_left(items, part.end, key=start))


def _target_start(target: Target) -> int:
    return target.parts[0][0] if target.parts else 0
