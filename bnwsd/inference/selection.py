"""Cutting one sentence's network out of a batch."""

import numpy as np

from bnwsd.inference.network import Network


def select(network: Network, first: int, last: int) -> Network:
    """The nodes from `first` up to `last`, numbered from 0. No edge may cross either end."""
    states = slice(network.state_offsets[first], network.state_offsets[last])
    first_edge, last_edge = np.searchsorted(network.edge_child, [first, last])
    pair_offsets = network.pair_offsets[first_edge : last_edge + 1]
    return Network(
        state_offsets=network.state_offsets[first : last + 1] - states.start,
        log_prior=network.log_prior[states],
        topic=network.topic[states],
        evidence={name: values[states] for name, values in network.evidence.items()},
        edge_child=network.edge_child[first_edge:last_edge] - first,
        edge_parent=network.edge_parent[first_edge:last_edge] - first,
        pair_offsets=pair_offsets - pair_offsets[0],
        log_ratio=network.log_ratio[pair_offsets[0] : pair_offsets[-1]],
    )
