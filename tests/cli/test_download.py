import os
import subprocess
import sys

import nltk.data
import pytest

from bnwsd import resources
from bnwsd.cli.main import main


def test_it_builds_the_lexicon_and_lists_the_folders(tmp_path):
    """A new home borrows the real data, and no client is on PATH to fetch any more."""
    folders = [tmp_path / "nltk_data/corpora/wordnet", tmp_path / "spacy/en_core_web_sm"]
    for link, real in zip(
        folders, [resources.wordnet_folder(), resources.parser_folder()], strict=True
    ):
        link.parent.mkdir(parents=True)
        link.symlink_to(real)
    settings = {"BNWSD_HOME": str(tmp_path), "BNWSD_SOURCE": "conda-forge", "PATH": str(tmp_path)}
    command = [sys.executable, "-m", "bnwsd", "download", "--preset", "fast"]
    output = subprocess.check_output(command, env=os.environ | settings, text=True)
    assert output == f"WordNet  {folders[0]}\nparser   {folders[1]}\n"
    assert len(list(tmp_path.glob("lexicon*.npz"))) == 1


@pytest.mark.parametrize(
    ("flags", "preset"), [([], "balanced"), (["--preset=accurate"], "accurate")]
)
def test_it_fetches_the_preset_s_encoder_and_semcor_on_request(monkeypatch, capsys, flags, preset):
    monkeypatch.setattr("bnwsd.encoders.fetch", lambda preset: f"/encoders/{preset}")
    monkeypatch.setattr(resources, "semcor_folder", lambda: "/semcor")
    assert main(["download", "--semcor", *flags]) == 0
    assert capsys.readouterr().out.endswith(f"SemCor   /semcor\nencoder  /encoders/{preset}\n")


def test_with_no_source_it_fails_in_one_line(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(nltk.data, "path", [])
    monkeypatch.setenv("BNWSD_HOME", str(tmp_path))
    monkeypatch.setenv("BNWSD_SOURCE", "conda-forge")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main(["download"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("bnwsd: error: cannot fetch WordNet 3.0: no conda client")
