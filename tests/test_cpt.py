import numpy as np
import pytest

from bnwsd import store
from bnwsd.cpt import SMOOTHING, PairAffinities, PairCounts, Pairs, class_keys
from bnwsd.hashed import HashedTable
from bnwsd.hierarchy import Hierarchy
from bnwsd.model import Parameters, load_vectors
from bnwsd.structure import RELATIONS, Structure

OBJECT = RELATIONS.index("object")
WINE, HARBOUR = "port%1:13:00::", "port%1:15:00::"


def objects_of(lexicon, verb):
    senses = np.array([lexicon.find(key) for key in (WINE, HARBOUR, verb)])
    edge = Structure(np.array([0]), np.array([1]), np.array([OBJECT]))
    return Pairs.of(edge, np.array([0, 2, 3]), senses)


def test_pairs_list_the_childs_states_first():
    edge = Structure(np.array([1]), np.array([0]), np.array([0]))
    pairs = Pairs.of(edge, np.array([0, 3, 5]), np.array([10, 11, 12, 20, 21]))
    assert pairs.children.senses[pairs.child].tolist() == [20, 20, 20, 21, 21, 21]
    assert pairs.parents.senses[pairs.parent].tolist() == [10, 11, 12, 10, 11, 12]


def test_a_plain_ratio_is_seen_over_expected(lexicon):
    plain, pairs = Hierarchy(lexicon, np.zeros(0)), objects_of(lexicon, "drink%2:34:00::")
    ((wine, harbour),), ((drink,),) = class_keys(plain, pairs)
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
