import dataclasses
import json
import pickle

import numpy as np
import pytest

from bnwsd import store
from bnwsd.errors import BnwsdError, InputError, ModelError, OptionError
from bnwsd.topics.model import TopicModel
from bnwsd.topics.walks import Walks

HORSE, GUN = "colt%1:05:02::", "colt%1:06:00::"
STABLE = "The mare and the stallion followed a pony, a foal and the colt."
ARMOURY = "He cleaned a rifle, a pistol, the shotgun, a carbine and the colt."


def topic_of(model, key):
    return next(k for k, words in enumerate(model.top_words()) if key in {w.key for w in words})


def test_topics_list_their_words_with_senses(colts):
    topics = colts.top_words()
    horses, guns = (topics[topic_of(colts, key)] for key in (HORSE, GUN))
    assert "mare%1:05:00::" in {sense.key for sense in horses[:8]}
    assert "pistol%1:06:00::" in {sense.key for sense in guns[:8]}
    assert [s.probability for s in guns] == sorted((s.probability for s in guns), reverse=True)
    assert sum(sense.probability for sense in colts.top_words(100)[0]) == pytest.approx(1)


@pytest.mark.parametrize(("text", "key"), [(STABLE, HORSE), (ARMOURY, GUN)])
def test_a_new_document_gets_its_topic_and_sense_without_labels(colts, text, key):
    mixture = colts.mixture(text)
    assert mixture.sum() == pytest.approx(1)
    assert mixture[topic_of(colts, key)] > 0.65
    word = colts.disambiguate(text)[-1]
    assert (word.text, text[word.start : word.end], word.sense.key) == ("colt", "colt", key)
    assert sum(sense.probability for sense in word.senses) == pytest.approx(1)


def test_words_that_the_fit_never_saw_borrow_from_their_hypernyms(colts):
    assert colts.mixture("He sold a derringer and a palomino.").max() < 0.6
    assert colts.mixture("He sold a derringer and a flintlock.").argmax() == topic_of(colts, GUN)


def test_a_multiword_is_one_word(colts):
    words = colts.disambiguate("She stopped at the post office.")
    assert [(word.text, word.sense.lemma) for word in words] == [("post office", "post_office")]


@pytest.mark.parametrize("text", ["", "Oh, it is!"])
def test_a_text_without_nouns_has_the_average_mixture(colts, text):
    assert colts.mixture(text) == pytest.approx(colts.proportions)
    assert colts.disambiguate(text) == ()


def test_a_saved_or_pickled_model_gives_the_same_answers(colts, tmp_path):
    colts.save(tmp_path / "colts.npz")
    for copy in (TopicModel.load(tmp_path / "colts.npz"), pickle.loads(pickle.dumps(colts))):
        assert copy.top_words() == colts.top_words()
        assert np.array_equal(copy.mixture(STABLE), colts.mixture(STABLE))
        assert (copy.settings["topics"], copy.settings["sweeps"], len(copy.trace)) == (2, 60, 61)


def test_a_path_may_start_with_a_tilde(colts, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    colts.save("~/colts.npz")
    assert (tmp_path / "colts.npz").is_file()
    assert TopicModel.load("~/colts.npz").top_words() == colts.top_words()


@pytest.mark.parametrize("name", [".", "folder.png", "file/below.png"])
def test_a_path_that_cannot_be_written_is_named(colts, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder.png").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(BnwsdError, match=f"cannot write {name} "):
        colts.save(name)
    with pytest.raises(BnwsdError, match=f"cannot (write|draw to) {name}"):
        colts.plot(name)
    with pytest.raises(BnwsdError, match=f"cannot (write|read the model file) {name} "):
        TopicModel.fit([STABLE, ARMOURY], sweeps=1, checkpoint=name)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "folder.png"]


def test_files_and_a_resumed_fit_give_the_same_model(colts, documents, tmp_path):
    corpus, checkpoint = tmp_path / "corpus.jsonl", tmp_path / "checkpoint"
    corpus.write_text("".join(json.dumps({"text": text}) + "\n" for text in documents))
    TopicModel.fit(corpus, topics=2, sweeps=25, checkpoint=checkpoint)
    TopicModel.fit([corpus], topics=2, sweeps=60, checkpoint=checkpoint).save(tmp_path / "a")
    colts.save(tmp_path / "b")
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_more_topics_than_nouns(caplog):
    model = TopicModel.fit(["I saw a line."], topics=40, sweeps=1)
    assert [sense.lemma for words in model.top_words() for sense in words] == ["line"]
    assert np.all(np.isfinite(model.mixture("A line of horses.")))
    assert "only one" in caplog.text


def test_the_plot_shows_the_trace(colts, tmp_path):
    figure = colts.plot(tmp_path / "trace.png")
    assert np.array_equal(figure.axes[0].lines[0].get_ydata(), colts.trace)
    assert colts.trace[-1] > colts.trace[0]
    assert (tmp_path / "trace.png").read_bytes().startswith(b"\x89PNG")
    with pytest.raises(OptionError, match="png"):
        colts.plot(tmp_path / "trace.npz")


@pytest.mark.parametrize(
    ("corpus", "message"),
    [
        ([], "no documents"),
        (["", "Oh, it is!", "这是中文"], "no noun"),
        ("One text.", "several documents"),
        (None, "several documents"),
        ([3], "int"),
    ],
)
def test_a_useless_corpus_is_refused(corpus, message):
    with pytest.raises(InputError, match=message):
        TopicModel.fit(corpus)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("topics", 0), ("topics", 10**6), ("topics", 2.5), ("topics", True), ("sweeps", 0),
        ("smoothing", 0), ("smoothing", float("nan")), ("tau", "1"), ("seed", -1),
        ("lda_sweeps", -1), ("num_topics", 4),
    ],
)  # fmt: skip
def test_an_impossible_setting_is_refused(name, value):
    with pytest.raises(OptionError, match=name):
        TopicModel.fit([STABLE], **{name: value})


def test_a_file_that_is_no_topic_model_is_refused(lexicon, tmp_path):
    walks = Walks.load(store.SHIPPED / "topics.npz", lexicon)
    dataclasses.replace(walks, sense_row=walks.sense_row[:-9]).save(tmp_path / "cut.npz")
    for path in (tmp_path / "cut.npz", tmp_path / "absent.npz", store.SHIPPED / "readings.npz"):
        with pytest.raises(ModelError, match=path.name):
            TopicModel.load(path)
