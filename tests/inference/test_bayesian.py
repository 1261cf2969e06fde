import os
import pickle
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from bnwsd.arrays import spread
from bnwsd.inference import bayesian, native
from bnwsd.inference.network import Network, TopicNodes

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def described(network, topics=3):
    """The arguments of `build`, with topic nodes for about half of the nodes."""
    rng = np.random.default_rng(len(network.topic))
    names = [f"word_{node}" for node in range(len(network))]
    states = [[f"sense {n}" for n in range(size)] for size in np.diff(network.state_offsets)]
    mixture, covered = rng.dirichlet(np.ones(topics)), rng.random(len(network)) < 0.5
    share = rng.random((len(network.topic), topics))
    share[:, 0] *= rng.random(len(share)) < 0.8
    share[~spread(covered, network.state_offsets)] = 1
    return network, names, states, TopicNodes(mixture, covered, share / (share @ mixture)[:, None])


def solve(network):
    arguments = _, names, _, _ = described(network)
    model = bayesian.build(*arguments)
    assert model.check_model()
    return bayesian.solve(model, bayesian.observations(network, names), names)


@pytest.fixture
def drink_port():
    """Only *port* has evidence, and only the edge can pass it on to *drink*."""
    network = Network(
        state_offsets=np.array([0, 2, 4]),
        log_prior=np.log([0.4, 0.6, 0.7, 0.3]),
        topic=np.zeros(4),
        evidence={"encoder": np.array([0.0, 0.0, -3.0, 1.0]), "gloss": np.zeros(4)},
        edge_child=np.array([1]),
        edge_parent=np.array([0]),
        pair_offsets=np.array([0, 4]),
        log_ratio=np.log([1.0, 1.0, 8.0, 1.0]),
    )
    return network, ["drink_0", "port_1"], [["booze", "swallow"], ["harbour", "wine"]]


@pytest.mark.parametrize("scale", [2, 50])
@pytest.mark.parametrize("shape", ["chain", "star", "2-tree", "any"])
def test_agrees_with_brute_force_and_native(random_network, brute_force, score, shape, scale):
    for seed in range(16):
        network = random_network(seed, 1 + seed % 8, shape, scale=scale)
        truth, solution = brute_force(network), solve(network)
        assert score(network, solution.best) == pytest.approx(truth.best_score, abs=1e-9)
        assert_allclose(solution.marginals, truth.marginals, rtol=1e-9, atol=1e-100)
        assert_array_equal(solution.best, native.solve(network).best)


def test_ties_fall_the_same_way_in_both_engines(random_network):
    for seed in range(60):
        network = random_network(seed, 9, whole=True)
        nothing = np.zeros_like(network.topic)
        network = replace(network, log_prior=nothing, topic=nothing, evidence={})
        assert_array_equal(solve(network).best, native.solve(network).best)


@pytest.mark.parametrize("shape", ["chain", "2-tree"])
@pytest.mark.parametrize("scale", [2, 50])
def test_the_engines_agree_on_300_nodes(random_network, shape, scale):
    network = random_network(1, 300, shape, sizes=(2, 3, 9), scale=scale)
    solution, expected = solve(network), native.solve(network)
    assert_array_equal(solution.best, expected.best)
    assert_allclose(solution.marginals, expected.marginals, atol=1e-9)


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("seed", range(8))
def test_pgmpy_s_own_queries_agree(random_network, seed):
    from pgmpy.inference import VariableElimination

    arguments = network, names, states, _ = described(random_network(seed, 4))
    model, evidence = bayesian.build(*arguments), bayesian.observations(network, names)
    solution = native.solve(network)
    best = VariableElimination(model).map_query(names, evidence, show_progress=False)
    for node, name in enumerate(names):
        first, last = network.state_offsets[node : node + 2]
        assert best[name] == states[node][solution.best[node] - first]
        posterior = VariableElimination(model).query([name], evidence, show_progress=False)
        assert_allclose(posterior.values, [*solution.marginals[first:last], 0], atol=1e-12)


def test_the_nodes_and_states_have_readable_names(drink_port):
    topics = TopicNodes(np.array([0.5, 0.5]), np.array([False, True]), np.ones((4, 2)))
    model = bayesian.build(*drink_port, topics)
    assert set(model.edges) == {
        ("drink_0", "port_1"),
        ("drink_0", "drink_0 (word)"),
        ("port_1 (topic)", "port_1"),
        ("port_1", "port_1 (word)"),
        ("port_1", "port_1 (encoder)"),
    }
    assert model.states["port_1"] == ["harbour", "wine", "other"]
    assert bayesian.observations(*drink_port[:2]) == dict.fromkeys(
        ["drink_0 (word)", "port_1 (word)", "port_1 (encoder)"], "observed"
    )


def test_a_cpt_is_not_renormalised_so_a_child_informs_its_parent(drink_port):
    network, names, _ = drink_port
    model = bayesian.build(*drink_port)
    table = model.get_cpds("port_1").values
    assert_allclose(table[:2] / table[0, 0] * 0.7, [[0.7, 0.7, 0.7], [2.4, 0.3, 0.3]])
    solution = bayesian.solve(model, bayesian.observations(network, names), names)
    assert solution.best.tolist() == [0, 3]


def test_an_empty_sentence(random_network):
    solution = solve(random_network(0, 0))
    assert solution.best.shape == solution.marginals.shape == (0,)


def test_it_is_silent_and_gives_the_same_bits_under_another_hash_seed(random_network):
    network = random_network(3, 30, "2-tree", sizes=(3, 9))
    script = (
        "import pickle, sys; from bnwsd.inference.bayesian import *;"
        "arguments = network, names, _, _ = pickle.load(sys.stdin.buffer);"
        "solution = solve(build(*arguments), observations(network, names), names);"
        "print(solution.marginals.tolist(), end='')"
    )
    run = subprocess.run(
        [sys.executable, "-c", script],
        input=pickle.dumps(described(network)),
        env=os.environ | {"PYTHONHASHSEED": "7"},
        capture_output=True,
        check=True,
    )
    assert (run.stdout.decode(), run.stderr) == (str(solve(network).marginals.tolist()), b"")
