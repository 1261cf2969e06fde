import itertools
import re

import numpy as np
import pytest

from bnwsd import store
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import InputError
from bnwsd.parsing import Parser
from bnwsd.text import Target, Text
from bnwsd.topics.model import TopicModel
from bnwsd.topics.settings import Settings
from bnwsd.training.split import is_held_out
from bnwsd.training.topics import train_topics

MONEY = ("The bank took the loan, the mortgage and the cheque. ", "bank%1:14:00::")
RIVER = ("The bank hid the otter, the heron and the willow. ", "bank%1:17:01::")


def labelled(sentence, key, held_out):
    name = next(name for name in map(str, itertools.count()) if is_held_out(name) == held_out)
    text = sentence * 12
    spans = (match.span() for match in re.finditer("bank", text))
    targets = (Target(str(span), (span,), "bank", "n", senses=(key,)) for span in spans)
    return Text(text, name, targets=tuple(targets))


@pytest.fixture(scope="module")
def train(lexicon):
    parser, finder = Parser(), CandidateFinder(lexicon, store.SHIPPED / "readings.npz")

    def train(*texts):
        batches = ((tokens, finder.find(tokens)) for tokens in parser.batches(texts))
        return train_topics(lexicon, batches, Settings(topics=2), 40)

    return train


def test_labels_tie_senses_to_the_unlabelled_words_around_them(lexicon, train):
    model = TopicModel(lexicon, train(*[labelled(*MONEY, False), labelled(*RIVER, False)] * 2))
    for sentence, key in (MONEY, RIVER):
        bank, verb, *_ = model.disambiguate(sentence)
        assert (bank.sense.key, verb.sense.pos) == (key, "v")


def test_held_out_documents_leave_no_trace(train):
    kept = labelled(*MONEY, False)
    without, with_held_out = train(kept), train(kept, labelled(*RIVER, True))
    assert np.array_equal(without.codes, with_held_out.codes)
    assert np.array_equal(without.sense_share, with_held_out.sense_share)


def test_nothing_to_train_on(train):
    with pytest.raises(InputError, match="add documents"):
        train(labelled(*MONEY, True))


def test_a_corpus_without_nouns_has_no_top_words(lexicon, train):
    model = TopicModel(lexicon, train(Text("They ran quickly.", "1")))
    assert model.top_words() == [(), ()]
