import itertools
import pickle
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import bnwsd
from bnwsd import store

TEXTS = [
    "The great hurricane devastated the region.",
    "",
    "She drank the port and turned the lamp off. The ship left the port.",
    "?!",
    "The clerk who wrote the letter tried to open the bank and close the account.",
]


def senses(document):
    return {word.text: word.sense_key for word in document.words}


def test_content_words_get_senses(fast):
    assert senses(fast.tag(TEXTS[0])) == {
        "great": "great%5:00:01:large:00",
        "hurricane": "hurricane%1:19:00::",
        "devastated": "devastate%2:30:00::",
        "region": "region%1:15:00::",
    }


@pytest.mark.parametrize("text", ["", " \n", "?!...", "We zorbled it.", []])
def test_a_text_without_known_words_is_no_error(fast, balanced, text):
    assert fast.tag(text).words == balanced.tag(text).words == ()


@pytest.mark.parametrize("preset", ["fast", "balanced"])
def test_a_document_does_not_depend_on_its_batch(request, preset):
    tagger = request.getfixturevalue(preset)
    for together, text in zip(tagger.pipe(TEXTS), TEXTS, strict=True):
        alone = tagger.tag(text)
        assert senses(together) == senses(alone)
        expected = [word.probability for word in alone.words]
        assert [word.probability for word in together.words] == pytest.approx(expected, abs=1e-6)
        assert [word.senses for word in together.words] == [word.senses for word in alone.words]


def test_a_first_sentence_gives_the_same_bits_as_later_ones():
    tagger = bnwsd.load("fast")
    first = tagger.tag(TEXTS[-1])
    tagger.tag("Some more words. " * 100)
    assert tagger.tag(TEXTS[-1]) == first


def test_one_sentence_needs_neither_numba_nor_pgmpy_nor_torch():
    code = (
        "import sys, bnwsd; assert 'numpy' not in sys.modules; sys.modules['torch'] = None;"
        "print(bnwsd.load().tag('The bank approved my loan.').words[0].sense_key,"
        " *{'numba', 'pgmpy', 'nltk'} & sys.modules.keys())"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["bank%1:14:00::"]


def test_pipe_is_lazy(fast):
    assert next(fast.pipe(itertools.repeat("A dog barked."))).words[0].sense_key == "dog%1:05:00::"


def test_tag_tells_a_list_of_texts_from_a_list_of_tokens(fast):
    with pytest.raises(bnwsd.InputError, match="give several texts to `pipe`"):
        fast.tag(["A dog barked.", "A cat slept."])
    assert fast.tag(["New York", "grew"]).words[0].lemma == "new_york"


def test_pipe_refuses_a_single_text(fast):
    with pytest.raises(bnwsd.InputError, match="use `tag`"):
        fast.pipe("A dog barked.")


@pytest.mark.parametrize("discourse", ["soft", "hard"])
def test_the_engines_agree(discourse):
    native, pgmpy = (
        bnwsd.load("fast", engine=engine, discourse=discourse).tag(" ".join(TEXTS))
        for engine in ("native", "pgmpy")
    )
    assert [word.sense_key for word in pgmpy.words] == [word.sense_key for word in native.words]
    expected = [word.probability for word in native.words]
    assert [word.probability for word in pgmpy.words] == pytest.approx(expected)


def test_a_300_word_sentence_is_one_exact_network(fast):
    text = bnwsd.Text(
        ", and ".join(["the old clerk broke the line of the bank"] * 30), sentences=(0,)
    )
    (native,) = fast.tag(text).sentences
    (pgmpy,) = bnwsd.load("fast", engine="pgmpy").tag(text).sentences
    assert len(native.tokens) > 300
    assert [word.sense_key for word in pgmpy.words] == [word.sense_key for word in native.words]


def test_without_edges_no_word_has_a_parent():
    nodes = bnwsd.load("fast", edges=False).tag(TEXTS[-1]).sentences[0].diagram().nodes
    assert nodes
    assert not any(node.parents for node in nodes)


def test_min_probability_trades_coverage(fast):
    words = fast.tag(TEXTS[-1]).words
    sure = bnwsd.load("fast", min_probability=0.8).tag(TEXTS[-1])
    assert sure.words == tuple(word for word in words if word.probability >= 0.8)
    doubtful = next(word for word in words if word.probability < 0.8)
    assert sure.why_untagged((doubtful.start, doubtful.end)) == "less probable than min_probability"


@given(st.text(max_size=60) | st.lists(st.sampled_from([*TEXTS, "\r\n", "é", "😀"])).map("".join))
def test_any_text_gets_correct_offsets(balanced, text):
    document = balanced.tag(text)
    assert document.text == text
    for word in document.words:
        assert word.text == text[word.start : word.end] != ""
        assert (word.parts[0][0], word.parts[-1][1]) == (word.start, word.end)
        assert 0 < word.probability <= 1


def test_a_tagger_can_be_pickled(fast):
    assert len(pickle.dumps(fast)) < 1000
    assert pickle.loads(pickle.dumps(fast)).tag(TEXTS[0]) == fast.tag(TEXTS[0])


def test_eight_threads_from_a_cold_start_give_the_serial_result():
    code = f"""
import bnwsd
from concurrent.futures import ThreadPoolExecutor
tagger, texts = bnwsd.load(), {TEXTS * 8!r}
threaded = list(ThreadPoolExecutor(8).map(tagger.tag, texts))
print(threaded == [tagger.tag(text) for text in texts], threaded[0].words[1].sense_key)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["True", "hurricane%1:19:00::"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "quick"}, "preset must be one of fast, balanced, accurate"),
        ({"topk": 2}, "no option 'topk'"),
        ({"top_k": 0}, "whole number from 1"),
        ({"min_probability": 50}, "from 0 to 1"),
        ({"topics": "off"}, "True or False"),
        ({"restrict": "bank%1:14:00::"}, "a list of sense keys"),
        ({"restrict": 5}, "a list of sense keys"),
        ({"prefer": {"bank%1:14:00::": 0}}, "factors above 0"),
    ],
)
def test_impossible_options_are_named(options, message):
    with pytest.raises(bnwsd.OptionError, match=message):
        bnwsd.load(**options)


def test_a_missing_or_damaged_model_is_named(tmp_path):
    with pytest.raises(bnwsd.ModelError, match="holds no model"):
        bnwsd.load("fast", model=tmp_path)
    shutil.copy(store.SHIPPED / "network.npz", tmp_path)
    with pytest.raises(bnwsd.ModelError, match=r"cannot read the model file .*vectors\.npz"):
        bnwsd.load("fast", model=tmp_path)
    (tmp_path / "network.npz").write_bytes(b"PK")
    with pytest.raises(bnwsd.ModelError, match="is damaged"):
        bnwsd.load("fast", model=tmp_path)


def test_the_signature_follows_what_changes_results(fast):
    assert bnwsd.load("fast", threads=1).signature == fast.signature
    changes = [{"edges": False}, {"top_k": 2}, {"prefer": {"bank%1:14:00::": 2}}]
    assert len({fast.signature, *(bnwsd.load("fast", **c).signature for c in changes)}) == 4
