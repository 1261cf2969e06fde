import numpy as np
import pytest

from bnwsd import store
from bnwsd.candidates import CandidateFinder
from bnwsd.candidates.entries import Name
from bnwsd.parsing import Parser
from bnwsd.text import Target, Text
from bnwsd.training.readings import train_readings

SENTENCE = "They drew the axes near the fire truck and a hot dog."
TAGS = {
    "drew": "draw%2:36:00::",
    "axes": "axis%1:09:00::",
    "fire truck": "fire_truck%1:06:00::",
    "hot": "hot%3:00:01::",
    "dog": "dog%1:05:00::",
}


@pytest.fixture(scope="module")
def trained(lexicon, tmp_path_factory):
    targets = tuple(
        Target(word, ((SENTENCE.index(word), SENTENCE.index(word) + len(word)),), senses=(key,))
        for word, key in TAGS.items()
    )
    path = tmp_path_factory.mktemp("model") / "readings.npz"
    train_readings(lexicon, [Text(SENTENCE, targets=targets)] * 20, path)
    return path


def test_the_readings_follow_the_corpus(lexicon, trained):
    tokens = next(Parser().batches([Text(SENTENCE)]))
    candidates = CandidateFinder(lexicon, trained).find(tokens)
    lemmas = [lexicon.entry_lemmas[entry] for entry in candidates.node_entry]
    assert [lemma for lemma in lemmas if lemma != "fire"] == [
        key.partition("%")[0] for key in TAGS.values()
    ]


def test_the_shipped_tables_are_those_that_training_derives_from_wordnet(trained):
    new, shipped = (
        store.load(p, "readings").arrays for p in (trained, store.SHIPPED / trained.name)
    )
    assert [name for name in new if not np.array_equal(new[name], shipped[name])] == ["weights"]


def test_names_are_told_apart(lexicon, trained):
    names = store.load(trained, "readings").arrays["names"]
    expected = {
        "dog": Name.NOTHING,
        "monday": Name.THING,
        "paris": Name.PLACE,
        "darwin": Name.FAMOUS_PERSON,
        "parker": Name.PERSON,
        "john": Name.FORENAME,
    }
    assert {lemma: names[lexicon.entry(lemma, 0)] for lemma in expected} == expected
