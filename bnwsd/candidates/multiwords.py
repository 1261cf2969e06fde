"""Finding the tokens that spell WordNet's multiwords, and the choice of whether they are one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bnwsd.arrays import Array, offsets_of, row_sums, rows_of
from bnwsd.batch import DEP
from bnwsd.candidates.closed import Trait
from bnwsd.candidates.context import OBJECT_BIT, Context, dep_set
from bnwsd.candidates.entries import Entries
from bnwsd.candidates.given import Given, head_of
from bnwsd.candidates.loglinear import NO_ENTRY, Choices, Templates, magnitude
from bnwsd.candidates.morphology import VERB
from bnwsd.candidates.spellings import INITIAL, Analysis, Path, Spellings

SPACED, HYPHENATED, SOLID, CLOSED_UP, SPLIT = range(5)
"""How a match is written: "ice cream", "ice-cream", "over-all", "data base", "turn it off"."""

_MAX_GAP = 10
_COMPLETES_VERB = dep_set("prt advmod prep acomp oprd")
_TEMPLATES = Templates(
    "multiword",
    """
    pos pos+link pos+link+size pos+link+count pos+count+last_dep pos+link+roots+strays
    pos+first_tag+last_tag pos+first_dep+last_dep pos+link+last_dep+last_tag pos+link+gap+last_dep
    pos+inflection+head_tag pos+last_word pos+first_word pos+last_word+last_dep+objects
    pos+link+last_dep+objects pos+last_tag+after_tag pos+first_tag+before_tag pos+link+joints
    pos+kind+cases pos+cases+before_case+after_case pos+supersense pos+senses+last_tag
    pos+kind+roots+before_case+after_case pos+head_dep+roots pos+link+first_tag+head_tag
    pos+link+objects+count pos+link+last_word
    entry entry+link entry+last_dep entry+last_tag entry+after_tag entry+before_tag entry+objects
    entry+after_word entry+before_word entry+roots+strays entry+head_tag
    """,
)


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
        self._is_joint = context.is_joint.tolist()

    def matches(self) -> list[Match]:
        """The matches, in the order of their tokens."""
        found: dict[tuple[int, ...], Match] = {}
        for match in (*self._adjacent(), *self._solid(), *self._split()):
            known = found.setdefault(match.members, match)
            if known is not match:
                analyses = dict([*match.analyses, *known.analyses])
                found[match.members] = known._replace(analyses=tuple(analyses.items()))
        return [found[members] for members in sorted(found)]

    def _adjacent(self) -> Iterator[Match]:
        context = self._context
        first = np.flatnonzero(self._is_free & self._goes_on & (context.words > 0))
        second = first + 1 + (context.is_joint & self._goes_on)[first + 1]
        for token in first[self._may_begin(first, second)].tolist():
            yield from self._extend(self._words[token].paths, (token,), SPACED)

    def _may_begin(self, first: Array, second: Array) -> Array:
        """A quick test that most pairs of tokens fail, and every beginning of a multiword passes."""
        pair, left, right = self._context.base_pairs(first, second)
        passes = self._context.words[first] > 1
        passes[pair[self._spellings.index.may_begin(left, right)]] = True
        return passes

    def _extend(
        self, paths: Sequence[Path], members: tuple[int, ...], link: int
    ) -> Iterator[Match]:
        while paths and self._goes_on[members[-1]]:
            token = members[-1] + 1
            steps = self._words[token].steps
            members = (*members, token)
            if steps:
                paths = self._spellings.advance(paths, steps)
                if analyses := self._spellings.completed(paths):
                    yield Match(members, analyses, link)
            elif not self._is_joint[token] or self._is_joint[token - 1]:
                return
            elif self._words[token].word != "'":
                link = max(link, HYPHENATED)

    def _solid(self) -> Iterator[Match]:
        """Words that WordNet writes as one."""
        context, words, tokens = self._context, self._words, self._context.tokens
        ready = self._is_free & self._goes_on
        hyphenated = context.after(context.is_joint & context.has(Trait.HYPHEN) & self._goes_on)
        for token in np.flatnonzero(ready & hyphenated).tolist():
            if analyses := self._spellings.closed_up(words[token], words[token + 2]):
                yield Match((token, token + 1, token + 2), analyses, SOLID)
        compound = (tokens.dep == DEP["compound"]) & (tokens.head == np.arange(len(tokens)) + 1)
        for token in np.flatnonzero(ready & compound & (context.case <= INITIAL)).tolist():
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


@dataclass(frozen=True, slots=True)
class MultiwordChoices:
    """A group of options for each match, the last of which is that it is no multiword.

    Attributes:
        matches: The matches.
        choices: Their options.
        head: [option] the token that would carry the node; -1 for no multiword.
    """

    matches: list[Match]
    choices: Choices
    head: Array


def multiword_choices(matches: list[Match], context: Context, entries: Entries) -> MultiwordChoices:
    """The options of some matches."""
    offsets = offsets_of([len(match.analyses) + 1 for match in matches])
    rows = [
        (entry, inflection, -1 if entry < 0 else head_of(m.members, entries.pos[entry], context))
        for m in matches
        for entry, inflection in (*m.analyses, (NO_ENTRY, 0))
    ]
    entry, inflection, head = np.array(rows, np.int64).reshape(-1, 3).T
    scored = np.flatnonzero(entry != NO_ENTRY)
    match = rows_of(offsets)[scored]
    attributes = {name: values[match] for name, values in _attributes(matches, context).items()}
    attributes |= entries.attributes(entry[scored]) | {
        "inflection": inflection[scored],
        "head_tag": context.tag[head[scored]],
        "head_dep": context.tokens.dep[head[scored]],
    }
    choices = Choices(offsets, entry, scored, _TEMPLATES.hashed(attributes))
    return MultiwordChoices(matches, choices, head)


def _attributes(matches: list[Match], context: Context) -> dict[str, Array]:
    tokens, tag, case, code = context.tokens, context.tag, context.case, context.code
    offsets = offsets_of([len(match.members) for match in matches])
    members = np.array([token for match in matches for token in match.members], np.int64)
    first, last, match = members[offsets[:-1]], members[offsets[1:] - 1], rows_of(offsets)
    head = tokens.head[members]
    key = match * len(tokens)
    parent = np.searchsorted(key + members, key + head).clip(max=len(members) - 1)
    is_root = ((key + members)[parent] != key + head) | (head == members)
    outer = np.bincount(tokens.head, minlength=len(tokens))[members]
    outer -= np.bincount(parent[~is_root], minlength=len(members))
    has_object = context.children & OBJECT_BIT > 0
    return {
        "link": np.array([match.link for match in matches], np.int64),
        "size": np.minimum(np.diff(offsets), 4),
        "gap": magnitude(last - first + 1 - np.diff(offsets)),
        "roots": np.minimum(row_sums(is_root * 1, offsets), 2),
        "strays": np.minimum(row_sums(outer * ~is_root, offsets), 1),
        "objects": 2 * has_object[first] + has_object[last],
        "joints": 2 * context.before(context.is_joint)[first]
        + context.after(context.is_joint)[last],
        "cases": 8 * case[first] + case[last],
        "first_word": code[first],
        "last_word": code[last],
        "first_tag": tag[first],
        "last_tag": tag[last],
        "first_dep": tokens.dep[first],
        "last_dep": tokens.dep[last],
        "before_tag": context.before(tag)[first],
        "after_tag": context.after(tag)[last],
        "before_word": context.before(code)[first],
        "after_word": context.after(code)[last],
        "before_case": context.before(case)[first],
        "after_case": context.after(case)[last],
    }
