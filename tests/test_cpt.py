import numpy as np
import pytest

from bnwsd import store
from bnwsd.arrays import gather
from bnwsd.compiled import interpreted
from bnwsd.cpt.affinities import PairAffinities
from bnwsd.cpt.counts import SMOOTHING, PairCounts, class_keys, pair_levels
from bnwsd.cpt.pairs import Pairs
from bnwsd.hashed import HashedTable
from bnwsd.hierarchy import Hierarchy
from bnwsd.model import Parameters, load_vectors
from bnwsd.structure import RELATIONS, Structure
from bnwsd.vectors import MATRIX_STEP, SCALE

OBJECT = RELATIONS.index("object")
WINE, HARBOUR = "port%1:13:00::", "port%1:15:00::"


def objects_of(lexicon, verb):
    senses = np.array([lexicon.find(key) for key in (WINE, HARBOUR, verb)])
    edge = Structure(np.array([0]), np.array([1]), np.array([OBJECT]))
    return Pairs.of(edge, np.array([0, 2, 3]), senses)


def test_pairs_list_the_childs_states_first():
    edge = Structure(np.array([1]), np.array([0]), np.array([0]))
    pairs = Pairs.of(edge, np.array([0, 3, 5]), np.array([10, 11, 12, 20, 21]))
    child, parent = pairs.ends()
    assert pairs.children.senses[child].tolist() == [20, 20, 20, 21, 21, 21]
    assert pairs.parents.senses[parent].tolist() == [10, 11, 12, 10, 11, 12]


def test_a_plain_ratio_is_seen_over_expected(lexicon):
    plain, pairs = Hierarchy(lexicon, np.zeros(0)), objects_of(lexicon, "drink%2:34:00::")
    (wine, harbour), (drink,) = (side[0] for side in class_keys(plain, pairs, [(0, 0)]))
    keys = np.array([wine, harbour, drink, wine ^ drink])
    table = HashedTable.build(keys, np.array([10, 40, 20, 9], np.float32))
    ratios = np.exp(PairCounts(plain, table, np.full(len(RELATIONS), 100.0)).log_ratios(pairs))
    assert ratios == pytest.approx([(9 + SMOOTHING) / (2 + SMOOTHING), SMOOTHING / (8 + SMOOTHING)])


def test_the_shipped_terms_know_what_one_drinks_and_reaches(lexicon):
    shipped = Parameters.load(lexicon, store.SHIPPED)
    for term in (
        PairCounts(shipped.hierarchy, shipped.pair_counts, shipped.pair_totals),
        PairAffinities(load_vectors(lexicon, store.SHIPPED), shipped.matrices),
    ):
        assert term.log_ratios(objects_of(lexicon, "drink%2:34:00::")).argmax() == 0
        assert term.log_ratios(objects_of(lexicon, "reach%2:38:01::")).argmax() == 1


@pytest.fixture(scope="module")
def common_pairs(lexicon):
    """Random edges, in every relation, between frequent words with few senses and with many."""
    rng = np.random.default_rng(0)
    entries = lexicon.sense_entry[rng.choice(np.flatnonzero(lexicon.sense_count > 30), 40)]
    child, parent = rng.integers(len(entries), size=(2, 2 * len(RELATIONS)))
    edges = Structure(np.sort(child), parent, np.arange(len(child)) % len(RELATIONS))
    return Pairs.of(edges, *gather(lexicon.sense_offsets, entries))


@pytest.mark.parametrize("plain", [False, True])
def test_counts_follow_their_equation_pair_by_pair(lexicon, common_pairs, plain):
    shipped = Parameters.load(lexicon, store.SHIPPED)
    (child, parent), get = common_pairs.ends(), shipped.pair_counts.get
    children, parents = class_keys(shipped.hierarchy, common_pairs, pair_levels(shipped.hierarchy))
    totals, ratio = shipped.pair_totals[common_pairs.children.relation[child]], 1.0
    for low, high in pair_levels(shipped.hierarchy):
        left, right = children[low][child], parents[high][parent]
        expected = get(left) * get(right) / totals * ratio
        ratio = ratio * (get(left ^ right) * (expected > 0) + SMOOTHING) / (expected + SMOOTHING)
    term = PairCounts(shipped.hierarchy, shipped.pair_counts, shipped.pair_totals)
    with interpreted(plain):
        assert term.log_ratios(common_pairs) == pytest.approx(np.log(ratio), abs=1e-12)
    assert np.ptp(np.log(ratio)) > 2


@pytest.mark.parametrize("plain", [False, True])
def test_affinities_are_child_times_matrix_times_parent(lexicon, common_pairs, plain):
    vectors = load_vectors(lexicon, store.SHIPPED)
    matrices = Parameters.load(lexicon, store.SHIPPED).matrices
    children, parents, (child, parent) = (
        common_pairs.children,
        common_pairs.parents,
        common_pairs.ends(),
    )
    projected = np.einsum(
        "ek,ekj->ej", vectors.of(children.senses).astype(int), matrices[children.relation]
    )
    products = (projected[child] * vectors.of(parents.senses[parent])).sum(axis=1)
    with interpreted(plain):
        found = PairAffinities(vectors, matrices).log_ratios(common_pairs)
    assert found.tolist() == (products / SCALE**2 * MATRIX_STEP).tolist()
