import re

import pytest

from bnwsd import store
from bnwsd.candidates import CandidateFinder
from bnwsd.errors import InputError
from bnwsd.parsing import Parser
from bnwsd.text import Target, Text
from bnwsd.topics.model import TopicModel
from bnwsd.topics.settings import Settings
from bnwsd.training import topics

MONEY = ("The bank took the loan, the mortgage and the cheque. ", "bank%1:14:00::")
RIVER = ("The bank hid the otter, the heron and the willow. ", "bank%1:17:01::")


def labelled(sentence, key):
    text = sentence * 12
    spans = (match.span() for match in re.finditer("bank", text))
    targets = (Target(str(span), (span,), "bank", "n", senses=(key,)) for span in spans)
    return Text(text, targets=tuple(targets))


@pytest.fixture
def train(lexicon, monkeypatch):
    monkeypatch.setattr(topics, "SETTINGS", Settings(topics=2))
    monkeypatch.setattr(topics, "SWEEPS", 40)
    parser, finder = Parser(), CandidateFinder(lexicon, store.SHIPPED / "readings.npz")

    def train(*texts):
        batches = ((tokens, finder.find(tokens)) for tokens in parser.batches(texts))
        return topics.train_topics(lexicon, batches, seed=0)

    return train


def test_labels_tie_senses_to_the_unlabelled_words_around_them(lexicon, train):
    model = TopicModel(lexicon, train(*[labelled(*MONEY), labelled(*RIVER)] * 2))
    for sentence, key in (MONEY, RIVER):
        bank, verb, *_ = model.disambiguate(sentence)
        assert (bank.sense.key, verb.sense.pos) == (key, "v")


def test_nothing_to_train_on(train):
    with pytest.raises(InputError, match="add documents"):
        train(Text("Oh!"))


def test_a_corpus_without_nouns_has_no_top_words(lexicon, train):
    model = TopicModel(lexicon, train(Text("They ran quickly.")))
    assert model.top_words() == [(), ()]
