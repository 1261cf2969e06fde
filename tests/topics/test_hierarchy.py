import numpy as np
import pytest

from bnwsd.topics.corpus import Corpus
from bnwsd.topics.hierarchy import Hierarchy


@pytest.fixture(scope="module")
def nouns(lexicon):
    return Hierarchy.of(lexicon, 1)


def synsets_above(lexicon, hierarchy, key):
    for end in hierarchy.paths_to(np.array([lexicon.find(key)]))[1]:
        names, path = [], end
        while (path := hierarchy.path_parent[path]) >= hierarchy.levels[1].start:
            names.append(lexicon.members(hierarchy.path_node[path] - hierarchy.leaves)[0])
        yield names


def test_a_synset_with_two_parents_has_two_paths(lexicon, nouns):
    short, long = synsets_above(lexicon, nouns, "person%1:03:00::")
    assert short == ["person", "causal_agent", "physical_entity", "entity"]
    assert long[:3] == ["person", "organism", "living_thing"]


def test_instances_hang_from_their_kind(lexicon, nouns):
    assert next(synsets_above(lexicon, nouns, "einstein%1:18:00::"))[:2] == [
        "Einstein",
        "physicist",
    ]


@pytest.mark.parametrize(("pos", "senses"), [(1, 146_312), (4, 206_941)])
def test_every_sense_is_reached(lexicon, pos, senses):
    hierarchy = Hierarchy.of(lexicon, pos)
    assert hierarchy.leaves == senses
    assert np.diff(hierarchy.paths_to(np.arange(senses))[0]).min() == 1


def test_the_prior_gives_each_sense_its_words_full_frequency(lexicon, nouns):
    words = ["revolver"] * 3 + ["six-shooter"]
    corpus = Corpus.of(lexicon, [np.array([lexicon.entry(word, 0) for word in words])])
    alpha = nouns.transitions(corpus.frequency(nouns.leaves))
    keys = ["revolver%1:06:00::", "six-shooter%1:06:00::", "six-gun%1:06:00::"]
    _, paths = nouns.paths_to(np.array([lexicon.find(key) for key in keys]))
    assert alpha[nouns.path_edge[paths]].tolist() == [0.75, 0.25, 0]
    leaving = np.bincount(nouns.edge_source, alpha)
    assert leaving[leaving > 0] == pytest.approx(1)


def test_the_part_of_speech_is_no_choice_of_a_topic(lexicon):
    hierarchy = Hierarchy.of(lexicon, 4)
    alpha = hierarchy.transitions(np.ones(hierarchy.leaves))
    assert alpha[hierarchy.path_edge[hierarchy.levels[0]]].tolist() == [1, 1, 1, 1]
