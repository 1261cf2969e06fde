"""The frozen network value that both engines solve. It knows nothing about words."""

from collections.abc import Mapping
from dataclasses import dataclass

from bnwsd.arrays import Array


@dataclass(frozen=True)
class Network:
    """Any number of sentence networks side by side. Indices are int64 and values float64.

    Given the observations, and with topic nodes summed out,

        log P(states) = Σ_node (log_prior + topic + Σ evidence)[state] + Σ_edge log_ratio[pair] + C

    A log-likelihood of -inf rules a state out; every node keeps at least one state.

    Attributes:
        state_offsets: [node + 1] cuts the states into nodes.
        log_prior: [state] log P(state).
        topic: [state] the log ratio to the prior that is left when the topic node is summed out.
        evidence: For each source's name, [state] its weighted log-likelihood.
        edge_child: [edge] non-decreasing. The edges form no directed cycle, and none repeats.
        edge_parent: [edge]
        pair_offsets: [edge + 1] cuts `log_ratio` into edges.
        log_ratio: Each edge's [child state, parent state] table of weighted log ratios, flat.
    """

    state_offsets: Array
    log_prior: Array
    topic: Array
    evidence: Mapping[str, Array]
    edge_child: Array
    edge_parent: Array
    pair_offsets: Array
    log_ratio: Array

    def __len__(self) -> int:
        return len(self.state_offsets) - 1

    def unary(self) -> Array:
        """[state] the sum of the terms that mention one node."""
        return sum(self.evidence.values(), self.log_prior + self.topic)


@dataclass(frozen=True, slots=True)
class TopicNodes:
    """What summing out hides, for the nodes of one sentence.

    Under topic k a state's ratio to the prior is exp(Network.topic[state]) · share[state, k], and
    Σ_k mixture[k] · share[state, k] = 1.

    Attributes:
        mixture: [topic] the prior of every topic node.
        covered: [node] whether it has a topic node.
        share: [state, topic]
    """

    mixture: Array
    covered: Array
    share: Array


@dataclass(frozen=True, slots=True)
class Solution:
    """The answer to the MAP query, and the marginals.

    Attributes:
        best: [node] the flat index of its state in the most probable assignment.
        marginals: [state] P(state | observations).
    """

    best: Array
    marginals: Array
