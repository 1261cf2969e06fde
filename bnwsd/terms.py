"""The terms of a batch's networks, and the weights that make one network of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from bnwsd.arrays import Array, log_normalise, row_sums, spread
from bnwsd.batch import Candidates
from bnwsd.inference.network import Network
from bnwsd.structure import Structure
from bnwsd.text import POS

Weights = Mapping[str, Array]
"""For each term in use, its weight for each group of words. A term that is absent is left out."""

GROUPS = len(POS) + 1
"""Words share weights by part of speech, but for the commonest, whose counts are surer."""
COMMONEST = 1000
"""A lemma with at least this many tags is in the last group."""

PRIOR, TOPIC, DISCOURSE = "prior", "topic", "discourse"
CONTEXT, GLOSSES, VOCABULARY = "context", "glosses", "vocabulary"
ADAPTATION = "adaptation"
COUNTS, AFFINITIES = "counts", "affinities"
DOCUMENT_TERMS = (TOPIC, VOCABULARY)
EDGE_TERMS = (COUNTS, AFFINITIES)
VECTOR_TERMS = (GLOSSES, VOCABULARY, AFFINITIES)


@dataclass(frozen=True, slots=True)
class Terms:
    """Unweighted logarithms: the prior, and ratios to it.

    Attributes:
        candidates: The nodes.
        structure: The edges.
        state_group: [state] which of the `GROUPS` gives its terms' weights.
        unary: [state] for `PRIOR`, `TOPIC` and each source of evidence.
        pair_offsets: [edge + 1] cuts the pairs of states into edges.
        edge_group: [edge] the group of its parent.
        pairwise: [pair] for each term of the CPTs.
    """

    candidates: Candidates
    structure: Structure
    state_group: Array
    unary: Mapping[str, Array]
    pair_offsets: Array
    edge_group: Array
    pairwise: Mapping[str, Array]

    def including(self, name: str, term: Array) -> "Terms":
        """These terms and one more unary."""
        return replace(self, unary={**self.unary, name: term})

    def weighted(self, weights: Weights) -> Network:
        """The network whose log joint probability is linear in the weights."""
        candidates = self.candidates
        unary = {
            name: weights[name][self.state_group] * term
            for name, term in self.unary.items()
            if name in weights
        }
        pairwise = [
            spread(weights[name][self.edge_group], self.pair_offsets) * term
            for name, term in self.pairwise.items()
            if name in weights
        ]
        edges = len(self.structure) if pairwise else 0
        reading = candidates.reading_log_probability[candidates.state_reading]
        return Network(
            state_offsets=candidates.state_offsets,
            log_prior=unary.pop(PRIOR) + reading,
            topic=unary.pop(TOPIC, np.zeros(len(reading))),
            evidence=unary,
            edge_child=self.structure.child[:edges],
            edge_parent=self.structure.parent[:edges],
            pair_offsets=self.pair_offsets[: edges + 1],
            log_ratio=sum(pairwise[1:], pairwise[0]) if pairwise else np.zeros(0),
        )

    def network(self, weights: Weights) -> Network:
        """The weighted network, with the prior normalised and each other term `as_ratio` to it."""
        network, candidates = self.weighted(weights), self.candidates
        prior = log_normalise(network.log_prior, candidates.reading_offsets)
        return replace(
            network,
            log_prior=prior + candidates.reading_log_probability[candidates.state_reading],
            topic=as_ratio(network.topic, prior, candidates) if TOPIC in weights else network.topic,
            evidence={name: as_ratio(v, prior, candidates) for name, v in network.evidence.items()},
        )

    def sums(self, names: Sequence[str], states: Array, pairs: Array) -> Array:
        """[name, group] each term summed with these [state] and [pair] multipliers."""
        rows = [
            np.bincount(self.state_group, states * self.unary[name], GROUPS)
            if name in self.unary
            else np.bincount(
                self.edge_group, row_sums(pairs * self.pairwise[name], self.pair_offsets), GROUPS
            )
            for name in names
        ]
        return np.array(rows)


def as_ratio(term: Array, log_prior: Array, candidates: Candidates) -> Array:
    """Shift a term so that, within each reading, its mean ratio under the prior is 1.

    A source knows its log-likelihoods only up to a constant for each reading, and those constants
    must not decide between readings.
    """
    offsets = candidates.reading_offsets
    return term - spread(np.log(row_sums(np.exp(log_prior + term), offsets)), offsets)
