import json
from dataclasses import replace

import numpy as np
import pytest

import bnwsd
from bnwsd import store
from bnwsd.cli.main import main
from bnwsd.model import Parameters
from bnwsd.training import folder
from bnwsd.training.split import is_held_out

BANK = "bank%1:14:00::"


@pytest.fixture
def few_glosses(monkeypatch):
    def thinned(read):
        return lambda lexicon, synsets: read(lexicon, synsets[::1000])

    for name in ("example_texts", "definition_texts"):
        monkeypatch.setattr(folder, name, thinned(getattr(folder, name)))


def labelled(span, *senses, name="d"):
    return bnwsd.Text("The bank shut.", name, targets=(bnwsd.Target("t", (span,), senses=senses),))


@pytest.fixture(scope="module")
def computing(samples):
    return {
        name: list(
            bnwsd.read_labelled(
                samples / f"computing-{name}.xml", samples / f"computing-{name}.key"
            )
        )
        for name in ("train", "test")
    }


def accuracy(tagger, texts):
    words = [word for document in tagger.pipe(texts) for word in document.words]
    return np.mean([word.sense_key in word.target.senses for word in words])


def test_a_few_dozen_sentences_adapt_the_tagger_to_a_domain(tmp_path, computing, samples, request):
    bnwsd.adapt(tmp_path, computing["train"])
    general = list(bnwsd.read_labelled(samples / "homonyms.xml", samples / "homonyms.key"))
    for preset in ("fast", "balanced"):
        shipped, adapted = request.getfixturevalue(preset), bnwsd.load(preset, model=tmp_path)
        assert accuracy(adapted, computing["test"]) >= accuracy(shipped, computing["test"]) + 0.3
        assert accuracy(adapted, general) >= accuracy(shipped, general) - 0.06
        assert adapted.signature != shipped.signature


def test_corrected_output_trains_the_next_model(tmp_path):
    text, tags = "We liked the port. The port was old. Ask about the port.", tmp_path / "tags.jsonl"
    assert main(["tag", text, "--preset", "fast", "--format", "jsonl", "-o", str(tags)]) == 0
    records = [json.loads(line) for line in tags.read_text().splitlines()]
    for record in records:
        if record["lemma"] == "port":
            record["sense_key"] = "port%1:13:00::"
    tags.write_text("".join(json.dumps(record) + "\n" for record in records))
    assert main(["train", str(tags), "-o", str(tmp_path / "model")]) == 0
    tagger = bnwsd.load("fast", model=tmp_path / "model")
    assert tagger.disambiguate("They talked about the port.", "port")[0].key == "port%1:13:00::"


@pytest.mark.usefixtures("few_glosses")
@pytest.mark.parametrize(
    ("parameterisation", "parents"), [("hierarchy", "structural"), ("plain", "previous")]
)
def test_training_alone_is_seeded_and_learns(tmp_path, computing, parameterisation, parents):
    recipe = bnwsd.Recipe(parameterisation, parents)
    for name in "ab":
        bnwsd.train(tmp_path / name, computing["train"], recipe)
    assert len({(tmp_path / name / "network.npz").read_bytes() for name in "ab"}) == 1
    assert accuracy(bnwsd.load("fast", model=tmp_path / "a"), computing["test"]) >= 0.75


@pytest.mark.usefixtures("few_glosses")
def test_a_plain_base_leaves_no_term_without_a_weight(tmp_path, computing, lexicon):
    bnwsd.train(tmp_path, computing["train"], bnwsd.Recipe("plain"))
    assert "glosses" not in Parameters.load(lexicon, tmp_path).weights["fast"]
    bnwsd.train(tmp_path, computing["train"], base=tmp_path)
    assert Parameters.load(lexicon, tmp_path).weights["fast"]["glosses"].min() > 0


def test_the_seed_reaches_the_topics_of_a_file_with_any_name(tmp_path):
    corpus = [labelled((4, 8), BANK, name="caf\udce9.xml")]
    bnwsd.train(tmp_path, corpus, bnwsd.Recipe(steps=["topics"], seed=7))
    assert bnwsd.TopicModel.load(tmp_path / "topics.npz").settings["seed"] == 7


def test_the_key_of_another_corpus_draws_a_warning(tmp_path, samples, caplog):
    for name in ("unified", "homonyms", "all-words"):
        corpus = bnwsd.read_labelled(samples / f"{name}.xml", samples / f"{name}.key")
        bnwsd.adapt(tmp_path, corpus)
    assert "other words" not in caplog.text
    bnwsd.adapt(tmp_path, bnwsd.read_labelled(samples / "unified.xml", samples / "homonyms.key"))
    assert "the first is bass%1:05:00:: for 'storm'" in caplog.text


def test_a_label_may_be_a_sense_or_follow_an_unknown_one(tmp_path, lexicon):
    bnwsd.adapt(tmp_path, [labelled((4, 8), "U", bnwsd.Sense.from_key(lexicon, BANK))])
    assert lexicon.keys(np.flatnonzero(Parameters.load(lexicon, tmp_path).user_counts)) == [BANK]


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("steps", "network", "a list"),
        ("presets", None, "a list"),
        ("seed", "1", "a whole number"),
        ("seed", 1.5, "a whole number"),
        ("seed", -1, "a whole number"),
    ],
)
def test_an_impossible_recipe_is_named(name, value, message):
    with pytest.raises(bnwsd.OptionError, match=f"{name} must be {message}"):
        bnwsd.Recipe(**{name: value})


def test_weights_are_fitted_on_held_out_documents(tmp_path, samples, lexicon, monkeypatch):
    monkeypatch.setattr(folder, "FEWEST_HELD_OUT", 10)
    texts = list(bnwsd.read_labelled(samples / "homonyms.xml", samples / "homonyms.key"))
    held = next(name for name in map(str, range(99)) if is_held_out(name))
    corpus = [
        replace(text, id=held if index % 3 == 0 else "kept") for index, text in enumerate(texts)
    ]
    bnwsd.train(tmp_path, corpus, bnwsd.Recipe(steps=["weights"]))
    weights, shipped = (
        Parameters.load(lexicon, f).weights["fast"] for f in (tmp_path, store.SHIPPED)
    )
    # These sentences avoid first senses, so they teach a weaker prior and stronger evidence.
    assert weights["prior"][0] < shipped["prior"][0]
    assert weights["glosses"][0] > shipped["glosses"][0]


def test_a_failed_training_leaves_the_earlier_model(tmp_path, computing):
    (tmp_path / "network.npz").write_text("earlier")
    text = computing["train"][0]
    wrong = replace(text, targets=(replace(text.targets[0], senses=("window.n.08",)),))
    with pytest.raises(bnwsd.InputError, match=r"its first label is 'window\.n\.08'"):
        bnwsd.adapt(tmp_path, [wrong])
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_a_wrong_corpus_or_output_is_named(tmp_path, computing):
    for corpus in ("corpus.jsonl", tmp_path, computing["train"][0]):
        with pytest.raises(bnwsd.InputError, match="read_labelled"):
            bnwsd.adapt(tmp_path, corpus)
    with pytest.raises(bnwsd.InputError, match="lies on a word"):
        bnwsd.adapt(tmp_path, [labelled((3, 4), BANK)])
    with pytest.raises(bnwsd.OptionError, match="recipe must be"):
        bnwsd.train(tmp_path, computing["train"], "plain")
    (tmp_path / "file").touch()
    with pytest.raises(bnwsd.OptionError, match="give a writable folder"):
        bnwsd.adapt(tmp_path / "file", computing["train"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--alone"], "need a CORPUS"),
        (["corpus.xml", "--parents", "previous"], "add --alone"),
        (["--steps", "network,everything"], "steps must be among"),
        (["missing.xml"], "missing.xml"),
    ],
)
def test_bad_arguments_are_named(tmp_path, capsys, arguments, message):
    assert main(["train", *arguments, "-o", str(tmp_path / "model")]) != 0
    assert message in capsys.readouterr().err
