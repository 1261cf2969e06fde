"""Random networks, and the answers that enumerating every assignment gives."""

from types import SimpleNamespace

import numpy as np
import pytest

from bnwsd.arrays import log_normalise, offsets_of
from bnwsd.inference.network import Network

SHAPES = {
    "chain": lambda node, rng, earlier: [node - 1],
    "star": lambda node, rng, earlier: [0],
    "2-tree": lambda node, rng, earlier: earlier[rng.integers(len(earlier))] if earlier else [0],
    "any": lambda node, rng, earlier: rng.permutation(node)[: rng.integers(4)],
    "complete": lambda node, rng, earlier: range(node),
}


def _random_network(seed, nodes=7, shape="any", sizes=(1, 2, 3, 4), scale=2.0, whole=False):
    """With `whole`, every term is 0 or ±1, so that many assignments tie."""
    rng = np.random.default_rng(seed)
    edges = []
    for node in range(1, nodes):
        edges += [(node, parent) for parent in SHAPES[shape](node, rng, edges)]
    edges = rng.permutation(nodes)[np.array(edges, np.int64).reshape(-1, 2)]
    child, parent = edges[np.argsort(edges[:, 0], kind="stable")].T.copy()
    sizes = rng.choice(sizes, nodes)
    offsets, pair_offsets = offsets_of(sizes), offsets_of(sizes[child] * sizes[parent])

    def terms(count=offsets[-1]):
        return rng.integers(-1, 2, count) * 1.0 if whole else rng.uniform(-scale, scale, count)

    ruled_out = np.where(rng.random(offsets[-1]) < 0.15, -np.inf, 0.0)
    ruled_out[offsets[:-1] + rng.integers(sizes)] = 0.0
    evidence = {"context": terms(), "user": ruled_out}
    log_prior = log_normalise(terms(), offsets) if nodes else terms()
    return Network(
        offsets, log_prior, terms(), evidence, child, parent, pair_offsets, terms(pair_offsets[-1])
    )


def _score(network, states):
    """The log score of flat states [..., node], and the pairs that they select [..., edge]."""
    local, sizes = states - network.state_offsets[:-1], np.diff(network.state_offsets)
    child, parent = network.edge_child, network.edge_parent
    pairs = network.pair_offsets[:-1] + local[..., child] * sizes[parent] + local[..., parent]
    return network.unary()[states].sum(-1) + network.log_ratio[pairs].sum(-1), pairs


def _brute_force(network):
    sizes = np.diff(network.state_offsets)
    states = np.indices(sizes).reshape(len(sizes), -1).T + network.state_offsets[:-1]
    scores, pairs = _score(network, states)
    log_partition = np.logaddexp.reduce(scores)
    probabilities = np.exp(scores - log_partition)

    def expected(chosen, count):
        return np.bincount(chosen.ravel(), np.repeat(probabilities, chosen.shape[1]), count)

    return SimpleNamespace(
        best_score=scores.max(),
        log_partition=log_partition,
        marginals=expected(states, network.state_offsets[-1]),
        pairs=expected(pairs, network.pair_offsets[-1]),
    )


@pytest.fixture(scope="session")
def random_network():
    return _random_network


@pytest.fixture(scope="session")
def brute_force():
    return _brute_force


@pytest.fixture(scope="session")
def score():
    return lambda network, best: _score(network, best)[0]
