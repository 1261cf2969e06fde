import json
from xml.etree import ElementTree

import pytest

import bnwsd
from bnwsd.cli.main import main

RIVER = "She sat on the bank of the river."
TWO = "The bank approved my loan. She sat on the bank of the river."


@pytest.fixture
def explain(capsys, monkeypatch, tmp_path, fast):
    load = bnwsd.load
    monkeypatch.setattr(bnwsd, "load", lambda **given: load(**given) if len(given) > 1 else fast)
    monkeypatch.chdir(tmp_path)

    def run(*words):
        return main(["explain", *words, "--preset", "fast"]), *capsys.readouterr()

    return run


def test_one_word_is_explained_as_in_python(explain, fast):
    status, out, _ = explain(TWO, "--word", "bank", "--occurrence", "2")
    assert (status, out) == (0, f"{fast.explain(TWO, 'bank', occurrence=2)}\n")
    assert out.startswith("bank [42:46]")


def test_without_a_word_every_ambiguous_word_is_explained(explain):
    _, out, _ = explain(RIVER)
    assert [line for line in out.splitlines() if line[:1].strip()] == ["sat [4:7]", "bank [15:19]"]


def test_json_has_the_terms_that_add_up_to_the_margin(explain):
    _, bank = map(json.loads, explain(RIVER, "--json")[1].splitlines())
    assert bank["sense_key"] == bank["winner"]["key"] == "bank%1:17:01::"
    assert [(parent["text"], parent["relation"]) for parent in bank["parents"]] == [("sat", "on")]
    assert sum(term["log_odds"] for term in bank["terms"]) == pytest.approx(bank["margin"])


def test_json_has_null_for_infinite_odds(explain):
    _, out, _ = explain(RIVER, "--word", "bank", "--json", "--restrict", "bank%1:14:00::")
    assert "Infinity" not in out
    assert json.loads(out)["margin"] is None


@pytest.mark.parametrize("words", [(RIVER,), (TWO, "--span", "42:46")])
def test_svg_draws_the_sentence(explain, tmp_path, words):
    assert explain(*words, "--svg", "network.svg")[0] == 0
    assert ElementTree.parse(tmp_path / "network.svg").find("{*}title").text.endswith(f": {RIVER}")


def test_a_text_with_nothing_to_explain_says_so(explain, caplog):
    assert explain("A river.")[:2] == (0, "")
    assert "nothing to explain" in caplog.text


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ((RIVER, "--word", "loan"), 1, "not a word of the text"),
        ((TWO, "--svg", "network.svg"), 2, "draws one sentence"),
        ((RIVER, "--svg", "."), 2, "name of a file"),
        ((RIVER, "--svg", "absent/network.svg"), 1, "cannot write"),
        (("-i", "story.txt", "--svg", "story.txt"), 2, "is also the input"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(explain, tmp_path, words, status, message):
    (tmp_path / "story.txt").write_text(RIVER)
    result, out, err = explain(*words)
    assert (result, out, err.count("\n")) == (status, "", 1)
    assert message in err
    assert [file.read_text() for file in tmp_path.iterdir()] == [RIVER]
