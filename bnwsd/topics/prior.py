"""The prior of the topic nodes: a document's mixture, and what it says about each sense."""

import os
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import Candidates, Tokens
from bnwsd.lexicon import Lexicon
from bnwsd.topics.corpus import content_words
from bnwsd.topics.walks import Walks

_CARRIED_WORDS = 500.0
"""The most that a document's earlier parts weigh, so that a book's topics can change."""


@dataclass(frozen=True, slots=True)
class Topics:
    """The topics of a batch.

    Attributes:
        mixtures: [part, topic] from the part's words and the earlier parts of its document.
        log_ratio: [state] log Σ_k mixture[k] · r_k(sense), which leaves the sense's prior out.
            It is 0 where the walks do not reach. An unlabelled model adds its domain's shift,
            and scales the sum down.
        covered: [node] whether the walks reach any of its states.
        carried: [topic] the last part's counts, to pass with the next batch.
    """

    mixtures: Array
    log_ratio: Array
    covered: Array
    carried: Array


class TopicPrior:
    """A fitted topic model, as the tagger uses it. It is safe to share between threads."""

    def __init__(self, lexicon: Lexicon, path: str | os.PathLike[str]) -> None:
        self._lexicon = lexicon
        self._walks = Walks.load(Path(path), lexicon)

    def observe(
        self, tokens: Tokens, candidates: Candidates, carried: Array | None = None
    ) -> Topics:
        """Infer each part's mixture. `carried` counts only if the first part is not `is_first`."""
        walks = self._walks
        counts = self._counts(tokens, candidates, carried)
        mixtures = walks.mixtures(counts)
        states = np.flatnonzero(walks.covers(candidates.state_sense))
        nodes = candidates.state_node[states]
        part = tokens.part[candidates.node_token][nodes]
        log_ratio = np.zeros(len(candidates.state_sense))
        log_ratio[states] = walks.log_ratios(candidates.state_sense[states], mixtures, part)
        covered = np.zeros(len(candidates), bool)
        covered[nodes] = True
        return Topics(mixtures, log_ratio, covered, counts[-1])

    def share(self, senses: Array, mixture: Array) -> Array:
        """[state, topic] r_k / Σ_j mixture[j] · r_j; ones where the walks do not reach."""
        is_covered = self._walks.covers(senses)
        ratios = self._walks.ratios(senses[is_covered]).astype(np.float64)
        share = np.ones((len(senses), len(mixture)))
        share[is_covered] = ratios / (ratios * mixture).sum(axis=1, keepdims=True)
        return share

    def _counts(self, tokens: Tokens, candidates: Candidates, carried: Array | None) -> Array:
        walks, lexicon = self._walks, self._lexicon
        offsets, nodes = content_words(lexicon, tokens, candidates, len(walks.sense_row))
        likelihoods = walks.likelihoods(lexicon, candidates.node_entry[nodes])
        counts = np.zeros((len(tokens.parts), len(walks.proportions)))
        # A later part waits for the one before it; the parts between such are solved together.
        waiting = [
            index for index, part in enumerate(tokens.parts) if not (index and part.is_first)
        ]
        for low, high in pairwise([*waiting, len(counts)]):
            if carried is not None and not tokens.parts[low].is_first:
                counts[low] = carried * (_CARRIED_WORDS / max(carried.sum(), _CARRIED_WORDS))
            words = likelihoods[offsets[low] : offsets[high]]
            bounds = offsets[low : high + 1] - offsets[low]
            counts[low:high] = walks.topic_counts(words, bounds, counts[low:high])
            carried = counts[high - 1]
        return counts
