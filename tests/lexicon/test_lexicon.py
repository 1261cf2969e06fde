import pickle

import pytest

from bnwsd import Sense, WordError
from bnwsd.hierarchy import hypernym_classes


def test_a_sense_has_its_ids_and_gloss(lexicon):
    dog = Sense.from_key(lexicon, "dog%1:05:00::")
    assert (dog.name, dog.offset, dog.pos, dog.number) == ("dog.n.01", 2084071, "n", 1)
    assert dog.supersense == "noun.animal"
    assert dog.synonyms == ("domestic_dog", "Canis_familiaris")
    assert {above.name for above in dog.hypernyms} == {"canine.n.02", "domestic_animal.n.01"}
    assert dog.definition.startswith("a member of the genus Canis")
    assert '"' not in dog.definition
    assert len(dog.examples) == 1


def test_senses_are_in_wordnets_order(lexicon):
    bank = lexicon.senses(lexicon.entry("bank", 0))
    assert [lexicon.key(sense) for sense in bank[:2]] == ["bank%1:17:01::", "bank%1:14:00::"]
    assert lexicon.entry("bank", 3) == lexicon.entry("zzzz", 0) == -1


@pytest.mark.parametrize(
    "key", ["huge%5:00:01:large:00", "huge%3:00:01:large:00", "Huge%5:00:01:large(a):00"]
)
def test_satellite_keys_are_found_as_corpora_write_them(lexicon, key):
    sense = Sense.from_key(lexicon, key)
    assert (sense.key, sense.pos, sense.name) == ("huge%5:00:01:large:00", "a", "huge.s.01")


@pytest.mark.parametrize("key", ["", "dog", "dog%", "dog%1:99:00::", "dog.n.01", None])
def test_an_unknown_key_is_named(lexicon, key):
    with pytest.raises(WordError, match=r"not a WordNet 3\.0 sense key"):
        Sense.from_key(lexicon, key)


def test_an_instance_has_its_class_as_hypernym(lexicon):
    assert Sense.from_key(lexicon, "einstein%1:18:00::").hypernyms[0].name == "physicist.n.01"


def test_a_pickled_sense_does_not_carry_wordnet(lexicon):
    sense = Sense.from_key(lexicon, "dog%1:05:00::")
    assert len(pickle.dumps(sense)) < 500
    assert pickle.loads(pickle.dumps(sense)) == sense


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("port%1:13:00::", "wine"),
        ("drink%2:34:00::", "consume"),
        ("huge%5:00:01:large:00", "large"),
    ],
)
def test_hypernym_classes(lexicon, key, name):
    synset = lexicon.sense_synset[lexicon.find(key)]
    assert lexicon.members(hypernym_classes(lexicon)[synset])[0] == name
