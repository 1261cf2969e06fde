from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from bnwsd.arrays import offsets_of, row_sums
from bnwsd.compiled import interpreted
from bnwsd.errors import InputError
from bnwsd.inference.native import expectations, solve
from bnwsd.inference.network import Network
from bnwsd.inference.ordering import order_nodes
from bnwsd.inference.selection import select


def side_by_side(networks):
    def joined(field):
        return np.concatenate([field(network) for network in networks])

    firsts = offsets_of([len(network) for network in networks])
    shift = np.repeat(firsts[:-1], [len(network.edge_child) for network in networks])
    return firsts, Network(
        offsets_of(joined(lambda n: np.diff(n.state_offsets))),
        joined(lambda n: n.log_prior),
        joined(lambda n: n.topic),
        {name: joined(lambda n, name=name: n.evidence[name]) for name in networks[0].evidence},
        joined(lambda n: n.edge_child) + shift,
        joined(lambda n: n.edge_parent) + shift,
        offsets_of(joined(lambda n: np.diff(n.pair_offsets))),
        joined(lambda n: n.log_ratio),
    )


@pytest.mark.parametrize("scale", [2, 22, 50, 2000])
@pytest.mark.parametrize("shape", ["chain", "star", "2-tree", "any", "complete"])
def test_agrees_with_brute_force(random_network, brute_force, score, shape, scale):
    for seed in range(25):
        network = random_network(seed, 1 + seed % 8, shape, scale=scale)
        truth, solution = brute_force(network), solve(network)
        log_partition, marginals, pairs = expectations(network)
        assert score(network, solution.best) == pytest.approx(truth.best_score, abs=1e-9)
        assert log_partition == pytest.approx(truth.log_partition, abs=1e-9)
        assert_allclose(marginals, truth.marginals, rtol=1e-9, atol=1e-250)
        assert_allclose(pairs, truth.pairs, rtol=1e-9, atol=1e-250)
        assert_array_equal(solution.marginals, marginals)
        assert marginals.max() <= 1


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("scale", [2, 50])
def test_interpreted_and_compiled_give_the_same_bits(random_network, scale):
    _, network = side_by_side([random_network(seed, 8, scale=scale) for seed in range(12)])
    compiled = (solve(network).best, *expectations(network))
    with interpreted():
        plain = (solve(network).best, *expectations(network))
    for one, other in zip(compiled, plain, strict=True):
        assert_array_equal(one, other)


@pytest.mark.parametrize("whole", [False, True])
def test_a_sentence_gets_the_same_bits_in_any_batch(random_network, whole):
    parts = [random_network(seed, seed % 12, whole=whole) for seed in range(40)]
    firsts, batch = side_by_side(parts)
    together = solve(batch)
    for part, first, last in zip(parts, firsts, firsts[1:], strict=False):
        start, end = batch.state_offsets[[first, last]]
        for alone in (solve(part), solve(select(batch, first, last))):
            assert_array_equal(alone.best, together.best[first:last] - start)
            assert_array_equal(alone.marginals, together.marginals[start:end])


def test_a_long_chain_agrees_with_viterbi_and_the_forward_algorithm(random_network, score):
    network = random_network(0, 300, "chain", sizes=(2, 9, 70), scale=50)
    unary = np.split(network.unary(), network.state_offsets[1:-1])
    tables = np.split(network.log_ratio, network.pair_offsets[1:-1])
    edge_from = {parent: edge for edge, parent in enumerate(network.edge_parent)}
    (node,) = set(range(300)) - set(network.edge_child)
    best = total = unary[node]
    while node in edge_from:
        table = tables[edge_from[node]].reshape(-1, len(best))
        node = network.edge_child[edge_from[node]]
        best = unary[node] + (table + best).max(1)
        total = unary[node] + np.logaddexp.reduce(table + total, 1)
    assert score(network, solve(network).best) == pytest.approx(best.max(), abs=1e-8)
    assert expectations(network)[0] == pytest.approx(np.logaddexp.reduce(total), abs=1e-8)


def test_a_long_2_tree_is_solved_at_width_2(random_network):
    network = random_network(0, 5000, "2-tree", sizes=(2, 3, 9))
    ordering = order_nodes(np.diff(network.state_offsets), network.edge_child, network.edge_parent)
    assert np.diff(ordering.separator_offsets).max() == 2
    assert_allclose(row_sums(solve(network).marginals, network.state_offsets), 1)


@pytest.mark.parametrize("size", [1, 2])
def test_hundreds_of_neighbours_that_disagree_do_not_underflow(size):
    """Each of 400 leaves is joined to nodes 0 and 1, and pulls node 0 the other way."""
    child, parent = np.repeat(np.arange(2, 402), 2), np.tile([0, 1], 400)
    pulls = [np.tile([[15, -15], [-15, 15]][leaf % 2], size) for leaf in range(400)]
    log_ratio = np.concatenate([table for pull in pulls for table in (pull, 0.0 * pull)])
    offsets = offsets_of([2, 2] + [size] * 400)
    log_prior = np.log([0.25, 0.75] * 2 + [1 / size] * 400 * size)
    pair_offsets = offsets_of([2 * size] * 800)
    network = Network(offsets, log_prior, 0 * log_prior, {}, child, parent, pair_offsets, log_ratio)
    solution = solve(network)
    assert_allclose(solution.marginals, np.exp(log_prior))
    assert solution.best[:2].tolist() == [1, 3]


def test_the_earlier_state_wins_a_tie(random_network):
    network = random_network(0, 9, "2-tree", scale=0)
    network = replace(network, evidence={"noise": np.arange(len(network.topic)) * 1e-13})
    assert_array_equal(solve(network).best, network.state_offsets[:-1])


def test_an_empty_network(random_network):
    solution = solve(random_network(0, 0))
    assert solution.best.shape == solution.marginals.shape == (0,)
    assert expectations(random_network(0, 0))[0] == 0


def test_a_clique_past_the_budget_is_refused(random_network):
    with pytest.raises(InputError, match="clique of more than 4,194,304 joint states"):
        solve(random_network(0, 40, "complete", sizes=(9,)))


def test_nodes_with_one_state_make_no_clique(random_network):
    assert_array_equal(solve(random_network(0, 40, "complete", sizes=(1,))).best, range(40))


@pytest.mark.parametrize("value", [-np.inf, np.nan])
def test_an_impossible_network_is_an_error(random_network, value):
    network = random_network(0, sizes=(3,))
    network.log_prior[3:6] = value
    with pytest.raises(ValueError, match="no possible state"):
        solve(network)
