import json

import pytest

from bnwsd.cli.main import main
from bnwsd.topics.sampler import Sampler

FIT = ["topics", "fit", "-i", "corpus", "-o", "corpus/model.npz", "--topics", "2", "--sweeps", "40"]
MODEL = ["--model", "corpus/model.npz"]


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = tmp_path / "corpus"
    folder.mkdir()
    (folder / "horses.txt").write_text("We fed the mare, a stallion, the pony and a colt. " * 15)
    (folder / "guns.txt").write_text("We sold the pistol, a revolver, the rifle and a colt. " * 15)
    return folder


def records(capsys, *words):
    assert main(["topics", *words, *MODEL, "--json"]) == 0
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_fit_and_use_a_model(corpus, capsys):
    assert main(FIT) == 0
    assert {path.name for path in corpus.iterdir()} == {"horses.txt", "guns.txt", "model.npz"}
    topics = [{word["sense_key"] for word in t["words"][:4]} for t in records(capsys, "show")]
    guns = ["pistol%1:06:00::" in keys for keys in topics].index(True)
    assert "colt%1:06:00::" in topics[guns]
    assert "colt%1:05:02::" in topics[1 - guns]
    assert records(capsys, "mixture", "-i", "corpus/guns.txt")[0]["mixture"][guns] > 0.8
    word = records(capsys, "disambiguate", "The mare and a stallion met the colt.")[-1]
    assert (word["start"], word["end"], word["sense_key"]) == (32, 36, "colt%1:05:02::")
    assert main(["topics", "plot", *MODEL, "-o", "trace.svg"]) == 0
    assert "<svg" in (corpus.parent / "trace.svg").read_text()


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (["show", "--words", "1"], "# topic 1: "),
        (["mixture", "The pitcher won the game."], "%  topic "),
        (["disambiguate", "The pitcher won the game."], "pitcher%1:18:00::"),
    ],
)
def test_tables_from_the_shipped_model(capsys, words, expected):
    assert main(["topics", *words]) == 0
    assert expected in capsys.readouterr().out


def test_an_interrupted_fit_spares_the_earlier_model_and_resumes(corpus, monkeypatch, caplog):
    assert main(FIT) == 0
    earlier, sweep = (corpus / "model.npz").read_bytes(), Sampler.sweep

    def interrupted(sampler):
        if sampler.sweeps == 5:
            raise KeyboardInterrupt
        sweep(sampler)

    with monkeypatch.context() as patch:
        patch.setattr(Sampler, "sweep", interrupted)
        assert main(FIT) == 130
    assert (corpus / "model.npz").read_bytes() == earlier
    assert main([*FIT, "--keep-checkpoint"]) == 0
    assert "resuming from sweep" in caplog.text
    assert (corpus / "model.npz").read_bytes() == earlier
    assert (corpus / "model.npz.checkpoint").exists()


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ([*FIT, "--topics", "0"], 2, "topics must be a whole number"),
        ([*FIT, "-o", "corpus/guns.txt"], 2, "is no topic model"),
        ([*FIT, "-o", "corpus"], 2, "is no topic model"),
        (["topics", "fit", "Oh, it is!", "-o", "model.npz"], 1, "no noun"),
        (["topics", "show", "--model", "corpus/guns.txt"], 1, "damaged"),
        (["topics", "show", "--words", "0"], 2, "number of words"),
    ],
)
def test_errors_are_one_line(corpus, capsys, words, status, message):
    assert main(words) == status
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert (corpus / "guns.txt").read_text().startswith("We sold")
