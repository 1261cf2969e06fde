"""Finding the tokens that spell WordNet's multiwords."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from bnwsd.arrays import Array, pack_strings
from bnwsd.batch import DEP
from bnwsd.candidates.closed import Trait
from bnwsd.candidates.context import OBJECT_BIT, Context, dep_set
from bnwsd.candidates.given import Given
from bnwsd.candidates.morphology import VERB
from bnwsd.candidates.spellings import LOWER, Analysis, Path, Spellings

SPACED, HYPHENATED, SOLID, CLOSED_UP, SPLIT = range(5)
"""How a match is written: "ice cream", "ice-cream", "over-all", "data base", "turn it off"."""

_MAX_GAP = 10
_SCREENED_TOKENS = 200  # A shorter batch does not repay making the screen, or calling it.
_COMPLETES_VERB = dep_set("prt advmod prep acomp oprd")


class Match(NamedTuple):
    """Tokens that spell one or more entries, and how they are joined."""

    members: tuple[int, ...]
    analyses: Sequence[Analysis]
    link: int


class Matcher:
    """Finds every multiword that the tokens of one batch may spell."""

    def __init__(self, context: Context, given: Given, spellings: Spellings) -> None:
        self._context, self._spellings = context, spellings
        self._words = context.spellings
        self._is_free = ~given.is_taken
        self._goes_on = context.after(self._is_free)
        step = 1 + context.after(context.is_joint & self._goes_on)
        self._following = np.where(self._goes_on, np.arange(len(step)) + step, -1)
        self._continues, self._is_joint = self._goes_on.tobytes(), context.is_joint.tobytes()

    def matches(self) -> list[Match]:
        """The matches, in the order of their tokens."""
        found: dict[tuple[int, ...], Match] = {}
        for match in (*self._adjacent(), *self._solid(), *self._split()):
            known = found.setdefault(match.members, match)
            if known is not match or len(match.analyses) > 1:
                separator = "-" if known.link == HYPHENATED else "_"
                analyses = self._spellings.closest([*known.analyses, *match.analyses], separator)
                found[match.members] = known._replace(analyses=analyses)
        return [found[members] for members in sorted(found)]

    def _adjacent(self) -> Iterator[Match]:
        context = self._context
        first = np.flatnonzero(self._is_free & self._goes_on & (context.words > 0))
        for token in first[self._may_begin(first, self._following[first])].tolist():
            yield from self._extend(self._words[token].paths, (token,), SPACED)

    def _may_begin(self, first: Array, second: Array) -> Array:
        """A test that every multiword's first two tokens pass, and in a long batch few others."""
        context = self._context
        if len(context.tokens) < _SCREENED_TOKENS:
            return np.ones(len(first), bool)
        form = np.where(context.words > 1, -1, context.tokens.form)
        starts = np.array([first, second])
        return self._spellings.index.screen.passes(self._bases, form, self._following, starts)

    @cached_property
    def _bases(self) -> Array:
        return pack_strings([form.bases for form in self._context.forms])

    def _extend(self, paths: Sequence[Path], members: tuple[int, ...], link: int) -> list[Match]:
        found, token = [], members[-1]
        while paths and self._continues[token]:
            token += 1
            word = self._words[token]
            if word.steps:
                paths = self._spellings.advance(paths, word.steps, link == HYPHENATED)
                if paths and (analyses := self._spellings.completed(paths)):
                    found.append(
                        Match((*members, *range(members[-1] + 1, token + 1)), analyses, link)
                    )
            elif not self._is_joint[token] or self._is_joint[token - 1]:
                break
            elif word.word != "'":
                link = max(link, HYPHENATED)
        return found

    def _solid(self) -> Iterator[Match]:
        """Words that WordNet writes as one."""
        context, words, tokens = self._context, self._words, self._context.tokens
        ready = self._is_free & self._goes_on
        hyphenated = context.after(context.is_joint & context.has(Trait.HYPHEN) & self._goes_on)
        for token in np.flatnonzero(ready & hyphenated).tolist():
            if analyses := self._spellings.closed_up(words[token], words[token + 2]):
                yield Match((token, token + 1, token + 2), analyses, SOLID)
        compound = (tokens.dep == DEP["compound"]) & (tokens.head == np.arange(len(tokens)) + 1)
        for token in np.flatnonzero(
            ready & compound & context.after(context.case == LOWER)
        ).tolist():
            if analyses := self._spellings.closed_up(words[token], words[token + 1]):
                yield Match((token, token + 1), analyses, CLOSED_UP)

    def _split(self) -> Iterator[Match]:
        """Verbs whose other words come after the object."""
        context, head = self._context, self._context.tokens.head
        # The parser often hangs a bare particle on the object.
        stray = context.has(Trait.PARTICLE) & (context.children & OBJECT_BIT == 0)
        verb = np.where(stray & ~context.is_verb[head], head[head], head)
        gap = np.arange(len(head)) - verb - 1
        likely = (stray | _COMPLETES_VERB[context.tokens.dep]) & (gap > 0) & (gap <= _MAX_GAP)
        likely &= (context.classes[verb] >> VERB & 1 > 0) & self._is_free & self._is_free[verb]
        likely[likely] = self._may_begin(verb[likely], np.flatnonzero(likely))
        for token, first in zip(
            np.flatnonzero(likely).tolist(), verb[likely].tolist(), strict=True
        ):
            steps = self._words[token].steps
            if steps and (paths := self._spellings.advance(self._words[first].paths, steps)):
                whole = Match((first, token), self._spellings.completed(paths), SPLIT)
                for match in (whole, *self._extend(paths, whole.members, SPLIT)):
                    if verbs := self._spellings.verbs(match.analyses):
                        yield Match(match.members, verbs, SPLIT)
