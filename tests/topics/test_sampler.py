import itertools
import math
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from bnwsd import store
from bnwsd.errors import ModelError, OptionError
from bnwsd.topics import sampler as sampler_module
from bnwsd.topics.corpus import Corpus
from bnwsd.topics.hierarchy import Hierarchy
from bnwsd.topics.sampler import Sampler
from bnwsd.topics.settings import Settings

# "colt" is a horse or a gun. PET has two parents, and ARTIFACT has only one child.
COLT_HORSE, COLT_GUN, MARE, PISTOL, WOLF, PET, GUN, ANIMAL, GOODS, ARTIFACT, ROOT = range(11)
EDGES = [
    (ROOT, ANIMAL), (ROOT, GOODS), (ANIMAL, PET), (ANIMAL, WOLF), (GOODS, PET), (GOODS, ARTIFACT),
    (ARTIFACT, GUN), (PET, COLT_HORSE), (PET, MARE), (GUN, COLT_GUN), (GUN, PISTOL),
]  # fmt: skip
FREQUENCY = np.array([2.0, 2, 1, 1, 3])
COLT = (COLT_HORSE, COLT_GUN + 1)
SETTINGS = Settings(topics=2, smoothing=1.5, tau=0.7)
HIERARCHY = Hierarchy.unfold(*np.array(EDGES).T, ROOT, 5)


def only(leaf):
    return leaf, leaf + 1


def make(documents, settings=SETTINGS):
    first, stop = np.array([token for document in documents for token in document]).T
    corpus = Corpus(np.cumsum([0, *map(len, documents)]), first, stop)
    return Sampler(HIERARCHY, HIERARCHY.transitions(FREQUENCY), corpus, settings)


def frequency_below(node):
    below = [frequency_below(child) for parent, child in EDGES if parent == node]
    return sum(below) if below else FREQUENCY[node]


def routes_to(node):
    above = [[*route, edge] for edge in EDGES if edge[1] == node for route in routes_to(edge[0])]
    return [tuple(route) for route in above] or [()]


def route_of(path):
    if path == 0:
        return ()
    return (*route_of(HIERARCHY.path_parent[path]), EDGES[HIERARCHY.path_edge[path]])


def log_polya(counts, priors):
    total = math.lgamma(sum(priors)) - math.lgamma(sum(priors) + sum(counts))
    pairs = zip(counts, priors, strict=True)
    return total + sum(math.lgamma(n + prior) - math.lgamma(prior) for n, prior in pairs)


def log_joint(documents, state, settings=SETTINGS):
    """Equation 1 with θ and β integrated out, for a (topic, route) of each token."""
    topics, total, tokens = range(settings.topics), 0.0, iter(state)
    for document in documents:
        used = Counter(next(tokens)[0] for _ in document)
        total += log_polya([used[k] for k in topics], [settings.tau] * len(topics))
    taken = Counter((topic, edge) for topic, route in state for edge in route)
    for topic, node in itertools.product(topics, range(PET, ROOT + 1)):
        edges = [edge for edge in EDGES if edge[0] == node]
        priors = [settings.smoothing * frequency_below(c) / frequency_below(node) for _, c in edges]
        total += log_polya([taken[topic, edge] for edge in edges], priors)
    return total


def state_of(sampler):
    return tuple(zip(sampler.topics.tolist(), map(route_of, sampler.paths), strict=True))


@pytest.mark.parametrize(
    "documents",
    [
        [[COLT, only(MARE)], [COLT]],
        [[COLT, only(COLT_GUN)], [only(PISTOL), only(WOLF)]],
    ],
    ids=["unlabelled", "one colt labelled"],
)
def test_long_run_frequencies_match_the_enumerated_posterior(documents):
    choices = [
        [(k, route) for k in range(2) for leaf in range(*token) for route in routes_to(leaf)]
        for document in documents
        for token in document
    ]
    exact = {state: math.exp(log_joint(documents, state)) for state in itertools.product(*choices)}
    sampler, sweeps, seen = make(documents), 30_000, Counter()
    for _ in range(sweeps):
        sampler.sweep()
        seen[state_of(sampler)] += 1

    assert set(seen) <= set(exact)
    expected = np.array(list(exact.values())) / sum(exact.values())
    found = np.array([seen[state] for state in exact]) / sweeps
    assert np.abs(found - expected).sum() / 2 < 0.035
    assert np.abs((found - expected) / np.sqrt(expected / sweeps)).max() < 5


DOCUMENTS = [[COLT, only(MARE), COLT, only(MARE)] * 5, [], [COLT, only(PISTOL), only(PISTOL)] * 6]


@pytest.mark.parametrize("lda_sweeps", [0, 3])
def test_the_trace_is_the_log_joint(lda_sweeps):
    settings = replace(SETTINGS, topics=5, lda_sweeps=lda_sweeps)
    sampler = make(DOCUMENTS, settings)
    for _ in range(20):
        assert sampler.trace[-1] == pytest.approx(log_joint(DOCUMENTS, state_of(sampler), settings))
        sampler.sweep()


def test_mean_counts_weigh_each_sweep_by_its_number():
    sampler, expected = make(DOCUMENTS), np.zeros((5, 2))
    for number in (1, 2, 3):
        sampler.sweep()
        np.add.at(expected, (sampler.senses, sampler.topics), number / 6)
    leaves, counts = sampler.mean_counts()
    assert leaves.tolist() == [COLT_HORSE, COLT_GUN, MARE, PISTOL]
    assert counts == pytest.approx(expected[leaves])


def test_lda_gives_a_better_start():
    documents = [[only(MARE)] * 30, [only(PISTOL)] * 30]
    unseeded, seeded = (make(documents, replace(SETTINGS, lda_sweeps=n)) for n in (0, 50))
    unseeded.run(1)
    seeded.run(1)
    assert seeded.trace[0] > unseeded.trace[0] + 30


def test_the_seed_fixes_the_chain():
    first, again, other = (make(DOCUMENTS, replace(SETTINGS, seed=seed)) for seed in (1, 1, 2))
    for sampler in (first, again, other):
        sampler.run(10)
    assert first.trace == again.trace != other.trace


@pytest.mark.parametrize("lda_sweeps", [0, 3])
def test_an_interrupted_chain_resumes_to_the_same_end(tmp_path, monkeypatch, lda_sweeps):
    settings, checkpoint = replace(SETTINGS, lda_sweeps=lda_sweeps), tmp_path / "checkpoint"
    whole, broken, resumed = (make(DOCUMENTS, settings) for _ in range(3))
    whole.run(12)

    def failing_sweep():
        Sampler.sweep(broken)
        if broken.sweeps == 7:
            raise KeyboardInterrupt

    monkeypatch.setattr(sampler_module, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(broken, "sweep", failing_sweep)
    with pytest.raises(KeyboardInterrupt):
        broken.run(12, checkpoint)
    assert len(store.load(checkpoint, "topic checkpoint").arrays["trace"]) == 7
    resumed.run(12, checkpoint)

    assert resumed.trace == whole.trace
    assert np.array_equal(resumed.mean_counts()[1], whole.mean_counts()[1])


@pytest.mark.parametrize(
    ("documents", "changes", "sweeps", "message"),
    [
        (DOCUMENTS[:1], {}, 9, "other documents"),
        (DOCUMENTS, {"topics": 3, "seed": 1}, 9, "other topics and seed"),
        (DOCUMENTS, {}, 2, "already at sweep 5"),
    ],
)
def test_another_fits_checkpoint_is_refused_and_kept(tmp_path, documents, changes, sweeps, message):
    checkpoint = tmp_path / "checkpoint"
    make(DOCUMENTS).run(5, checkpoint)
    before = checkpoint.read_bytes()
    with pytest.raises(OptionError, match=message):
        make(documents, replace(SETTINGS, **changes)).run(sweeps, checkpoint)
    assert checkpoint.read_bytes() == before


@pytest.mark.parametrize("name", ["topics", "steps"])
def test_a_checkpoint_with_impossible_values_is_refused(tmp_path, name):
    checkpoint = tmp_path / "checkpoint"
    make(DOCUMENTS).run(5, checkpoint)
    stored = store.load(checkpoint, "topic checkpoint")
    arrays = {**stored.arrays, name: stored.arrays[name] + 100}
    store.save(checkpoint, "topic checkpoint", arrays, stored.record)
    with pytest.raises(ModelError, match="damaged"):
        make(DOCUMENTS).run(9, checkpoint)
