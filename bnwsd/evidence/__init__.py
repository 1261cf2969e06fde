"""Evidence: observed children of the sense nodes, each a log-likelihood for every state."""

from typing import Protocol

from bnwsd.arrays import Array
from bnwsd.batch import Candidates, Tokens


class Source(Protocol):
    """A source of evidence from within the sentence."""

    @property
    def name(self) -> str:
        """What the network and explanations call it."""

    def score(self, tokens: Tokens, candidates: Candidates) -> Array:
        """[state] log P(observation | sense), up to a constant for each reading.

        The score leaves the sense's prior out: the network counts that once.
        """
