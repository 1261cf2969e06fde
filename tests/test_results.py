import dataclasses
import math
import pickle

import pytest
from pgmpy.inference import VariableElimination

import bnwsd

TEXT = "Mr. Baker has turned the lamp off. She drank the port, and zorbled."


@pytest.fixture(scope="module")
def document(fast):
    return list(fast.pipe(["A confidential dossier.", TEXT]))[1]


def word(document, lemma):
    return next(word for word in document.words if word.lemma == lemma)


def test_a_split_multiword_lists_its_parts(document):
    record = word(document, "turn_off").to_dict()
    assert (record["text"], record["parts"]) == ("turned the lamp off", [[14, 20], [30, 33]])


def test_senses_are_ranked_and_sum_to_one(document):
    port = word(document, "port")
    assert port.sense == port.senses[0]
    assert (port.sense.key, port.sense.probability) == (port.sense_key, port.probability)
    rest = [sense.probability for sense in port.senses[1:]]
    assert rest == sorted(rest, reverse=True)
    assert sum(rest) + port.probability == pytest.approx(1)
    assert sum(port.supersenses.values()) == pytest.approx(1)


def test_results_are_immutable(document):
    with pytest.raises(dataclasses.FrozenInstanceError):
        document.words[0].lemma = "other"


def test_frames_have_a_row_a_word(fast, document):
    frame = document.to_pandas()
    assert frame.set_index("lemma").loc["lamp", "supersense"] == "noun.artifact"
    assert list(fast.tag("").to_pandas().columns) == list(frame.columns)


@pytest.mark.parametrize(
    ("where", "reason"),
    [
        ("Baker", "a name that WordNet does not have"),
        ("has", "auxiliary"),
        ("the", "function word"),
        ("zorbled", "not in WordNet"),
        ("off", None),
        ((25, 29), None),
    ],
)
def test_a_word_without_a_sense_says_why(document, where, reason):
    assert document.why_untagged(where) == reason


def test_asking_why_of_an_absent_word_is_an_error(document):
    with pytest.raises(bnwsd.WordError, match="not a word of the text"):
        document.why_untagged("lam")


def test_a_pickle_holds_nothing_of_the_batchs_other_documents(fast):
    document = list(fast.pipe(["A confidential dossier.", TEXT]))[1]
    data = pickle.dumps(document)
    assert b"confidential" not in data
    assert len(data) < 100_000
    restored = pickle.loads(data)
    assert restored == document
    assert restored.words[-1].explain().terms == document.words[-1].explain().terms
    assert restored.sentences[1].network().check_model()


def test_pgmpys_own_query_gives_the_words_probabilities(document):
    sentence, port = document.sentences[1], word(document, "port")
    network = sentence.network()
    assert set(network.get_parents("port_3")) == {"drank_1", "port_3 (topic)"}
    inference = VariableElimination(network)
    marginal = inference.query(["port_3"], sentence.evidence, show_progress=False)
    assert marginal.get_value(port_3=port.sense_key) == pytest.approx(port.probability)


def test_an_explanation_adds_up_to_the_networks_decision(balanced):
    sentence = balanced.tag("The old clerk drank the sweet port.").sentences[0]
    explanation, network = sentence.words[-1].explain(), sentence.network()
    assert {"prior", "topic", "evidence", "parent", "child"} <= {t.kind for t in explanation.terms}
    assert [(node.text, how) for node, how in explanation.parents] == [("drank", "object")]

    names = [name for name in network if "(" not in name]
    chosen = {n: w.sense_key for n in names for w in sentence.words if n.startswith(w.text + "_")}
    del chosen["port_6"]
    inference = VariableElimination(network)
    odds = inference.query(["port_6"], sentence.evidence | chosen, show_progress=False)
    winner, rival = (
        odds.get_value(port_6=s.key) for s in (explanation.winner, explanation.runner_up)
    )
    assert math.log(winner / rival) == pytest.approx(explanation.margin)
    assert explanation.margin >= 0
