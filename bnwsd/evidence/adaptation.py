"""Evidence from a user's own labels, added on top of a trained model.

It is a term of its own, at full weight. The prior and the context weights would be a poor place
for it, because the presets with an encoder have learned to discount both.
"""

from dataclasses import dataclass

from bnwsd.arrays import Array
from bnwsd.batch import Candidates, Tokens
from bnwsd.evidence.context import ContextEvidence
from bnwsd.prior import log_prior
from bnwsd.terms import ADAPTATION


@dataclass(frozen=True, slots=True)
class AdaptationEvidence:
    """How the user's labels move the prior, and what their contexts say.

    Attributes:
        counts: [sense] the counts of the model's prior.
        added: [sense] the user's tags, on the scale of those counts.
        context: The weights of the cues around the user's tags.
    """

    counts: Array
    added: Array
    context: ContextEvidence
    name: str = ADAPTATION

    def score(self, tokens: Tokens, candidates: Candidates) -> Array:
        """[state] log(the user's prior / the model's), plus the cues' weights."""
        senses, offsets = candidates.state_sense, candidates.reading_offsets
        counts = self.counts[senses]
        shift = log_prior(counts + self.added[senses], offsets) - log_prior(counts, offsets)
        scores: Array = shift + self.context.score(tokens, candidates)
        return scores
