import numpy as np
import pytest

from bnwsd import Target, Text, store
from bnwsd.candidates import CandidateFinder
from bnwsd.parsing import Parser
from bnwsd.prior import log_prior
from bnwsd.structure import RELATIONS, structural_parents
from bnwsd.training import glosses
from bnwsd.training.labelled import gold_states, unseen_prior
from bnwsd.training.pairs import likely_pairs


@pytest.fixture(scope="module")
def parsed(lexicon):
    finder = CandidateFinder(lexicon, store.SHIPPED / "readings.npz")

    def parse(texts):
        (tokens,) = Parser().batches(texts)
        return tokens, finder.find(tokens)

    return parse


def test_a_documents_own_tags_leave_its_prior(lexicon, parsed):
    target = Target("a", ((0, 4),), "port", "n", senses=("port%1:15:00::",))
    tokens, candidates = parsed([Text("port", targets=(target,))])
    gold = gold_states(lexicon, tokens, candidates)
    counts = np.zeros(len(lexicon.sense_count))
    counts[candidates.state_sense[gold]] = 1
    assert log_prior(counts[candidates.state_sense], candidates.reading_offsets).argmax() == 0
    assert unseen_prior(counts, tokens, candidates, gold).argmax() == 1


def test_a_definitions_head_stands_for_the_synset(lexicon, parsed):
    synset = lexicon.sense_synset[lexicon.find("drink%2:34:01::")]
    batch = parsed(glosses.definition_texts(lexicon, [synset]))
    pairs, _ = likely_pairs(glosses.label_definitions(lexicon, *batch, structural_parents(*batch)))
    assert lexicon.sense_synset[pairs.parents.senses[0]] == synset
    assert lexicon.key(pairs.children.senses[0]).startswith("alcohol%1")
    assert RELATIONS[pairs.children.relation[0]] == "object"


def test_an_example_labels_its_own_word(lexicon, parsed):
    sense = lexicon.find("dog%1:05:00::")
    batch = parsed(glosses.example_texts(lexicon, [lexicon.sense_synset[sense]]))
    labelled = glosses.label_examples(lexicon, *batch, structural_parents(*batch))
    assert labelled.senses[labelled.gold].tolist() == [sense]
