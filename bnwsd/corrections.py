"""A user's word on how some places in a text are to be read, and on their senses."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import Candidates, Tokens
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import InputError
from bnwsd.lexicon import Lexicon, Sense
from bnwsd.queries import Locator, Place
from bnwsd.text import Target, Text


class Corrections:
    """Places in one text that are read as given, and observed where they list a sense.

    Args:
        places: The places, which do not overlap.
        only: Whether to report these alone, rather than what the text would report without them.
    """

    def __init__(self, places: Sequence[Target], only: bool = False) -> None:
        self._places, self._only = places, only
        self._merged: tuple[Text, Array] | None = None

    @classmethod
    def fixing(
        cls, locator: Locator, lexicon: Lexicon, senses: Mapping[Place, str | Sense]
    ) -> "Corrections":
        """Fix the senses of words or spans. A span overrules a phrase, and a phrase a word."""
        if not isinstance(senses, Mapping):
            raise InputError("senses must map words or (start, end) spans to sense keys")
        places: list[Target] = []
        taken: set[int] = set()
        for where in sorted(senses, key=_precedence)[::-1]:
            sense = Sense.from_key(lexicon, senses[where])
            for parts in locator.places_of(where, sense):
                place = Target("", parts, sense.lemma, sense.pos, senses=(sense.key,))
                if taken.isdisjoint(_characters(place)):
                    taken.update(_characters(place))
                    places.append(place)
        return cls(places)

    def apply(
        self, finder: CandidateFinder, lexicon: Lexicon, tokens: Tokens
    ) -> tuple[Tokens, Candidates, dict[int, int]]:
        """A batch of the text with its nodes, and the observed sense of each fixed node."""
        text, instances = self._merged = self._merged or self._merge(tokens.parts[0].text)
        corrected = replace(tokens, parts=tuple(replace(part, text=text) for part in tokens.parts))
        candidates, targets = finder.find(corrected), text.targets or ()
        fixed = {
            node: lexicon.find(targets[target].senses[0])
            for node, target in enumerate(candidates.node_target.tolist())
            if target >= 0 and targets[target].senses
        }
        if self._only:
            return corrected, candidates, fixed
        return tokens, replace(candidates, node_target=instances[candidates.node_target]), fixed

    def _merge(self, text: Text) -> tuple[Text, Array]:
        """The text with the places among its targets, and the instance that each one answers.

        An instance is one of the text's own targets, or -1. The last is -1, for no target.
        """
        given = list(enumerate(text.targets or ()))
        taken = {offset for place in self._places for offset in _characters(place)}
        covered = {at for at, target in given if not taken.isdisjoint(_characters(target))}
        owner = {o: at for at, target in given[::-1] if at in covered for o in _characters(target)}
        pairs = [(replace(target, senses=()), at) for at, target in given if at not in covered]
        pairs += [
            (place, min((owner[o] for o in _characters(place) if o in owner), default=-1))
            for place in self._places
        ]
        pairs.sort(key=lambda pair: pair[0].parts)
        targets = tuple(target for target, _ in pairs)
        return replace(text, targets=targets), np.array([at for _, at in pairs] + [-1])


def _precedence(where: Place) -> float:
    return len(where.replace("_", " ").split()) if isinstance(where, str) else math.inf


def _characters(target: Target) -> Iterator[int]:
    return (offset for start, end in target.parts for offset in range(start, end))
