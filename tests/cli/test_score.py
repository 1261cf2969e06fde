import json
import subprocess
import sys
from pathlib import Path

import pytest

from bnwsd.cli.main import main

SCRIPT = Path(__file__).parents[2] / "scripts" / "senseval_score.py"
COARSE = """
Coarse-grained minimal score for "answers" using key "key":
 precision: 0.667 (1.00 correct of 1.50 attempted)
 recall: 0.333 (1.00 correct of 3.00 in total)
 attempted: 50.00 % (1.50 attempted of 3.00 in total)

"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("answers").write_text("w w.1 pike/3 trout/1\nw w.2 rod/0.5\nw w.7 rod\n")
    Path("key").write_text("w w.1 trout\nw w.2 pike trout\nw w.3 rod\n")
    Path("map").write_text("pike 2 fish\nrod\ntrout 2 fish\n")


@pytest.mark.parametrize("rest", ["map -g coarse -m", "-m -g coarse map"])
def test_the_summary_is_scorer2s_and_warnings_stay_out_of_it(capsys, rest):
    assert main(["score", "answers", "key", *rest.split()]) == 0
    output, warnings = capsys.readouterr()
    assert output == COARSE
    assert "answers, line 3: 'w w.7' is not in the key" in warnings


def test_verbose_gives_each_instance_a_line(capsys):
    main(["score", "answers", "key", "-v"])
    assert capsys.readouterr().out.splitlines()[:3] == [
        'score for "w_w.1": 0.250  key = trout  guess = pike/0.750 trout/0.250',
        'score for "w_w.2": 0.000  key = pike trout  guess = rod/0.500',
        'score for "w_w.3": 0.000  key = rod  guess = (none)',
    ]


def test_json_holds_the_unrounded_figures(capsys):
    main(["score", "answers", "key", "--json", "-v"])
    record = json.loads(capsys.readouterr().out)
    assert (record["correct"], record["attempted"], record["total"]) == (0.25, 1.5, 3)
    assert record["f1"] == pytest.approx(1 / 9)
    assert record["instances"][0]["answer"] == {"pike": 0.75, "trout": 0.25}


def test_many_warnings_are_counted(capsys):
    Path("answers").write_text("".join(f"w w.{n} rod\n" for n in range(3, 34)))
    main(["score", "answers", "key"])
    assert capsys.readouterr().err.splitlines()[20:] == [
        "bnwsd: warning: and 10 more; -v lists them all"
    ]


def test_a_gold_file_in_first_place_is_pointed_out(capsys):
    Path("key").rename("test.gold.key.txt")
    main(["score", "test.gold.key.txt", "answers"])
    assert "the gold key comes second" in capsys.readouterr().err


def test_bad_input_fails_without_a_score(capsys):
    Path("key").write_text("v v.1 rod\n")
    assert main(["score", "answers", "key"]) == 1
    output, error = capsys.readouterr()
    assert output == ""
    assert "share no instance ids" in error


def test_the_script_scores_without_any_heavy_import():
    command = [sys.executable, "-X", "importtime", SCRIPT, "answers", "key", "map", "-g", "coarse"]
    result = subprocess.run([*command, "-m"], capture_output=True, text=True, check=True)
    assert result.stdout == COARSE
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "bnwsd.scoring" in imported
    assert not imported & {"numpy", "spacy", "nltk", "pgmpy"}
