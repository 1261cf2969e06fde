"""A user's word on how some places in a text are to be read, and on their senses."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bnwsd.batch import Candidates, Tokens
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import InputError
from bnwsd.lexicon import Lexicon, Sense
from bnwsd.queries import Locator, Place
from bnwsd.text import Target, Text


@dataclass(frozen=True, slots=True)
class Corrections:
    """Places in one text that are read as given, and observed where they list a sense.

    Attributes:
        places: The places, which do not overlap.
        only: Whether to report these alone, rather than what the text would report without them.
    """

    places: Sequence[Target]
    only: bool = False

    @classmethod
    def fixing(
        cls, locator: Locator, lexicon: Lexicon, senses: Mapping[Place, str | Sense]
    ) -> "Corrections":
        """Fix the senses of words or spans. A span has the last word over a word."""
        if not isinstance(senses, Mapping):
            raise InputError("senses must map words or (start, end) spans to sense keys")
        places: list[Target] = []
        for where in sorted(senses, key=lambda where: not isinstance(where, str)):
            sense = Sense.from_key(lexicon, senses[where])
            fixed = [
                Target("", parts, sense.lemma, sense.pos, senses=(sense.key,))
                for parts in locator.places_of(where, sense)
            ]
            places = [place for place in places if _overlap(place, fixed) < 0] + fixed
        return cls(places)

    def apply(
        self, finder: CandidateFinder, lexicon: Lexicon, tokens: Tokens
    ) -> tuple[Tokens, Candidates, dict[int, int]]:
        """A batch of the text with its nodes, and the observed sense of each fixed node."""
        text = tokens.parts[0].text
        given = text.targets or ()
        # Each target is paired with the text's own instance that it answers, or -1.
        kept = [
            (target, at) for at, target in enumerate(given) if _overlap(target, self.places) < 0
        ]
        pairs = [(replace(target, senses=()), at) for target, at in kept]
        pairs += [(place, _overlap(place, given)) for place in self.places]
        pairs.sort(key=lambda pair: pair[0].parts)
        targets = tuple(target for target, _ in pairs)
        corrected = _of_text(tokens, replace(text, targets=targets))
        candidates = finder.find(corrected)
        fixed = {
            node: lexicon.find(targets[target].senses[0])
            for node, target in enumerate(candidates.node_target.tolist())
            if target >= 0 and targets[target].senses
        }
        if self.only:
            return corrected, candidates, fixed
        instances = np.array([at for _, at in pairs] + [-1])
        return tokens, replace(candidates, node_target=instances[candidates.node_target]), fixed


def _overlap(target: Target, others: Sequence[Target]) -> int:
    """The first of the others that shares a character with a target, or -1."""
    for index, other in enumerate(others):
        if any(a < end and start < b for a, b in target.parts for start, end in other.parts):
            return index
    return -1


def _of_text(tokens: Tokens, text: Text) -> Tokens:
    return replace(tokens, parts=tuple(replace(part, text=text) for part in tokens.parts))
