import json

import pytest

from bnwsd.cli.main import main


@pytest.fixture
def command(samples):
    data, gold = samples / "evaluation.xml", samples / "evaluation.key"
    return ["eval", str(data), str(gold), "--preset", "fast"]


def test_the_report_sets_the_systems_side_by_side(samples, command, capsys):
    assert main([*command, "--compare", str(samples / "evaluation.key")]) == 0
    lines = capsys.readouterr().out.splitlines()
    rows = {line[:20].strip(): line[20:].split() for line in lines}
    assert rows["F1"][2:] == ["75.0", "100.0"]
    assert rows["not first sense"][2:] == ["0.0", "100.0"]
    assert any(line.startswith("F1 against compared: ") for line in lines)
    assert "gold keys not in WordNet 3.0: 0" in lines


def test_json_holds_the_figures_and_the_options_reach_the_signature(command, capsys):
    assert main([*command, "--json"]) == 0
    default = json.loads(capsys.readouterr().out)
    assert default["first_sense"]["f1"] == 0.75
    assert default["by_pos"]["adverbs"]["total"] == 1
    assert default["interval"][0] <= default["f1"] <= default["interval"][1]
    assert default["compared"] is None
    assert main([*command, "--json", "--no-edges"]) == 0
    assert json.loads(capsys.readouterr().out)["signature"] != default["signature"]


def test_a_missing_file_is_one_line_and_no_report(command, capsys):
    assert main([*command, "--compare", "absent.key"]) == 1
    output, error = capsys.readouterr()
    assert (output, error.count("\n")) == ("", 1)
    assert "cannot read absent.key" in error
