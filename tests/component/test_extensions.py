import pickle
import subprocess
import sys

import pytest
from spacy.tokens import Doc, DocBin

from bnwsd.component.extensions import annotate

TEXT = "The bank raised its interest rates. She turned the radio off."
BANK, RATE, TURN = "bank%1:14:00::", "interest_rate%1:21:00::", "turn_off%2:35:00::"


@pytest.fixture
def doc(nlp):
    return nlp(TEXT)


def keys(doc):
    return [token._.sense_key for token in doc]


def test_a_token_has_its_sense(doc):
    bank = doc[1]._
    assert bank.sense_key == bank.sense.key == BANK
    assert bank.sense.supersense == "noun.group"
    assert 0.5 < bank.sense_probability == bank.sense.probability < 1
    assert (doc[0]._.sense_key, doc[0]._.sense_probability, doc[0]._.sense) == (None, None, None)


def test_each_token_of_a_multiword_has_its_sense(doc):
    assert keys(doc)[3:7] == [None, RATE, RATE, None]
    assert [key and key.partition("%")[0] for key in keys(doc)[9:11]] == [None, "radio"]
    assert keys(doc)[8] == keys(doc)[11] == TURN


def test_multiwords_are_labelled_spans(doc):
    found = [(span.text, span.label_, span._.sense_key) for span in doc._.multiwords]
    assert found == [("interest rates", RATE, RATE), ("turned the radio off", TURN, TURN)]


def test_a_span_has_a_sense_only_if_it_is_one_word(doc):
    spans = doc[1:2], doc[4:6], doc[4:5], doc[1:3], doc[1:1], doc[11:12]
    assert [span._.sense_key for span in spans] == [BANK, RATE, None, None, None, None]


def test_merged_multiwords_keep_their_senses(doc):
    with doc.retokenize() as retokenizer:
        for span in doc._.multiwords:
            retokenizer.merge(span)
    assert keys(doc)[1::3] == [BANK, RATE, TURN]
    assert [span.text for span in doc._.multiwords] == ["interest rates", "turned the radio off"]


def test_a_merged_phrase_does_not_take_the_sense_of_its_first_word(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[1:3])
    assert keys(doc)[:5] == [None, None, None, RATE, RATE]


def test_the_pieces_of_a_split_token_keep_its_sense(doc):
    with doc.retokenize() as retokenizer:
        retokenizer.split(doc[1], ["ba", "nk"], heads=[(doc[1], 1), doc[2]])
    assert keys(doc)[:3] == [None, BANK, BANK]
    assert doc[1:3]._.sense_key == BANK


def test_senses_survive_copying_joining_and_cutting(doc):
    assert keys(pickle.loads(pickle.dumps(doc))) == keys(doc)
    assert keys(Doc.from_docs([doc, doc])) == 2 * keys(doc)
    second = doc[7:].as_doc(copy_user_data=True)
    assert keys(second) == keys(doc)[7:]
    assert [span.label_ for span in second._.multiwords] == [TURN]


def test_annotating_again_replaces_only_our_entries(doc):
    doc.user_data["mine"] = 1
    annotate(doc, [])
    assert doc.user_data == {"mine": 1}


def test_a_docbin_is_read_in_a_new_process_that_loads_no_model(doc, tmp_path):
    DocBin(docs=[doc], store_user_data=True).to_disk(tmp_path / "docs.spacy")
    script = """
import sys, spacy
from spacy.tokens import DocBin, Token
Token.set_extension("sense_probability", default="mine")
nlp = spacy.blank("en")
(doc,) = DocBin().from_disk("docs.spacy").get_docs(nlp.vocab)
print(doc[1]._.sense_key, doc[1]._.sense_probability, doc._.multiwords[0])
print([name for name in ("bnwsd.tagger", "bnwsd.lexicon", "numba") if name in sys.modules])
print(doc[1]._.sense.supersense)
"""
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.splitlines() == [f"{BANK} mine interest rates", "[]", "noun.group"]
