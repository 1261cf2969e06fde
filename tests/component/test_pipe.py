import inspect
import pickle
import shutil
from dataclasses import fields

import pytest
import spacy
from spacy.tokens import Doc

import bnwsd
from bnwsd import store
from bnwsd.component import make_component

TEXTS = ["The bank approved my loan.", "", "She sat on the bank of the river.", " \n", "Hello!"]
MONEY, SLOPE, RIDGE = "bank%1:14:00::", "bank%1:17:01::", "bank%1:17:00::"


def senses(docs):
    return [[(token._.sense_key, token._.sense_probability) for token in doc] for doc in docs]


def blank(**config):
    """A pipeline of the component alone, which is quick to save and load."""
    nlp = spacy.blank("en")
    nlp.add_pipe("bnwsd", config={"preset": "fast", **config})
    return nlp


@pytest.fixture
def parsed(nlp):
    with nlp.select_pipes(disable="bnwsd"):
        return nlp(TEXTS[0])


def test_the_config_is_the_options():
    names = list(inspect.signature(make_component).parameters)
    assert names == ["nlp", "name", *(field.name for field in fields(bnwsd.Options))]
    config = {"edges": False, "discourse": "off", "min_probability": 0.5, "restrict": [SLOPE]}
    assert blank(**config).get_pipe("bnwsd").options == bnwsd.Options("fast", **config)


def test_tokens_get_what_the_tagger_gives(nlp, fast):
    docs = list(nlp.pipe(TEXTS, batch_size=2))
    assert (docs[0][1]._.sense_key, docs[2][4]._.sense_key) == (MONEY, SLOPE)
    for doc in docs:
        tagged = {word.start: (word.sense_key, word.probability) for word in fast.tag(doc).words}
        assert senses([doc]) == [[tagged.get(token.idx, (None, None)) for token in doc]]


def test_the_given_parse_is_the_one_used():
    nlp = blank()

    def lemma(tags, deps, heads):
        doc = Doc(nlp.vocab, ["They", "saw", "ducks"], tags=tags, deps=deps, heads=heads)
        return nlp(doc)[1]._.sense.lemma

    assert lemma(["PRP", "VBD", "NNS"], ["nsubj", "ROOT", "dobj"], [1, 1, 1]) == "see"
    assert lemma(["DT", "NN", "VBZ"], ["det", "nsubj", "ROOT"], [1, 2, 2]) == "saw"


def test_tokens_merged_beforehand_are_tagged(nlp):
    with nlp.select_pipes(disable="bnwsd"):
        doc = nlp("She moved to New York.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[3:5])
    assert nlp.get_pipe("bnwsd")(doc)[3]._.sense.lemma == "new_york"


def test_two_processes_give_the_serial_result(nlp):
    serial = senses(nlp.pipe(TEXTS))
    assert senses(nlp.pipe(TEXTS, n_process=2, batch_size=2)) == serial


def test_the_component_can_be_pickled(nlp, parsed):
    copy = pickle.loads(pickle.dumps(nlp.get_pipe("bnwsd")))
    assert copy(parsed)[1]._.sense_key == MONEY


def test_a_saved_pipeline_keeps_its_preferences(parsed, tmp_path):
    blank(restrict=[SLOPE, RIDGE], prefer=[(RIDGE, 1e6), (SLOPE, 2)]).to_disk(tmp_path)
    assert spacy.load(tmp_path)(parsed)[1]._.sense_key == RIDGE


def test_a_saved_pipeline_keeps_a_model_whose_folder_has_gone(parsed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(store.SHIPPED, "mine", ignore=shutil.ignore_patterns("balanced*", "accurate*"))
    blank(model="mine", topic_model="mine/topics.npz").to_disk("saved")
    shutil.rmtree("mine")
    spacy.load("saved").to_disk("saved")
    shutil.move("saved", "moved")
    loaded = spacy.load("moved")
    assert loaded(parsed)[1]._.sense_key == MONEY
    assert loaded.get_pipe("bnwsd").options.model == tmp_path / "moved/bnwsd/model"

    overridden = spacy.load("moved", config={"components.bnwsd.model": "other"})
    with pytest.raises(bnwsd.ModelError, match="other holds no model"):
        overridden(parsed)


def test_a_saved_pipeline_holds_its_encoder_folder(tmp_path):
    (tmp_path / "encoder").mkdir()
    (tmp_path / "encoder/config.json").write_text("{}")
    blank(encoder=str(tmp_path / "encoder")).to_disk(tmp_path / "saved")
    shutil.rmtree(tmp_path / "encoder")
    folder = spacy.load(tmp_path / "saved").get_pipe("bnwsd").options.encoder
    assert (folder / "config.json").read_text() == "{}"


def test_a_pipeline_with_no_parser_is_told_so():
    with pytest.raises(bnwsd.InputError, match="needs a dependency parse"):
        blank()(TEXTS[0])


def test_another_language_is_refused():
    with pytest.raises(bnwsd.OptionError, match=r"English.*'de'"):
        spacy.blank("de").add_pipe("bnwsd")


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"preset": "quick"}, "preset must be one of"),
        ({"prefer": {SLOPE: 10}}, "list of pairs"),
        ({"prefer": [SLOPE]}, "list of pairs"),
    ],
)
def test_a_bad_option_is_refused_at_once(config, message):
    with pytest.raises(bnwsd.OptionError, match=message):
        blank(**config)
