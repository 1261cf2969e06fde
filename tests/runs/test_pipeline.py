import gzip
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bnwsd import corpora, runs
from bnwsd.runs.receipts import claimed
from bnwsd.text import Text


def identities(folder):
    """What changes when a shard is written again."""
    paths = Path(folder).rglob("*.jsonl*")
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in paths}


def redone(tag, line):
    before = identities("serial")
    tag(line)
    return {name for name, _ in identities("serial").items() - before.items()}


def test_each_input_has_its_shard(serial):
    assert {"00.jsonl", "01.jsonl.gz", "more/story.txt.jsonl"} <= set(serial)
    words = [json.loads(line) for line in gzip.decompress(serial["01.jsonl.gz"]).splitlines()]
    assert list(dict.fromkeys(word["doc"] for word in words)) == [f"1-{n}" for n in range(5)]
    assert "river%1:17:00::" in {word["sense_key"] for word in words}


def test_a_rerun_redoes_only_what_changed(tag, serial):
    os.utime("in/02.jsonl", (0, 0))
    assert redone(tag, "-i in -o serial") == set()
    Path("in/00.jsonl").write_text('{"text": "A hurricane."}')
    Path("serial/01.jsonl.gz").unlink()
    Path("serial/04.jsonl").write_text("edited")
    assert redone(tag, "-i in -o serial") == {"00.jsonl", "01.jsonl.gz", "04.jsonl"}


@pytest.mark.parametrize("change", ["--top-k 2", "--id-field text"])
def test_other_options_redo_a_shard(tag, change):
    tag("-i in/00.jsonl -o serial/")
    assert redone(tag, f"-i in/00.jsonl -o serial {change}") == {"00.jsonl"}


def test_another_model_or_a_damaged_receipt_redoes_a_shard(tag, monkeypatch):
    tag("-i in/00.jsonl -o serial/")
    next(Path("serial/.bnwsd").glob("*.json")).write_text("[]")
    assert redone(tag, "-i in/00.jsonl -o serial") == {"00.jsonl"}
    monkeypatch.setattr(runs.Job, "signature", lambda job: "retrained")
    assert redone(tag, "-i in/00.jsonl -o serial") == {"00.jsonl"}


def test_bad_records_are_reported_on_every_run_and_the_rest_are_kept(tag, capsys):
    tag("-i in/00.jsonl -o clean.jsonl")
    with open("in/00.jsonl", "a") as shard:
        shard.write('{"text": "cut\n')
    Path("in/01.jsonl.gz").write_bytes(Path("in/01.jsonl.gz").read_bytes()[:-20])
    for _ in range(2):
        assert tag("-i in/00.jsonl in/01.jsonl.gz -o out/") == 1
        errors = capsys.readouterr().err
        assert "in/00.jsonl, line 6: not JSON" in errors
        assert "in/01.jsonl.gz: damaged gzip file" in errors
        assert sorted(os.listdir("out")) == [".bnwsd", "00.jsonl"]
        assert Path("out/00.jsonl").read_bytes() == Path("clean.jsonl").read_bytes()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("-i in -o in", "in is within the input in"),
        ("-i in -o in/tagged", "is within the input"),
        ("-i in/00.jsonl -o in", "is also the input"),
        ("-i in -o in/00.jsonl", "is also the input"),
        ("-i in/more in/more/story.txt -o out", "would both be written to out/story.txt.jsonl"),
    ],
)
def test_outputs_cannot_collide_with_inputs_or_each_other(tag, contents, capsys, line, message):
    before = contents(".")
    assert tag(line) == 2
    assert message in capsys.readouterr().err
    assert contents(".") == before


def test_a_redirection_into_the_input_folder_is_refused(tag, monkeypatch):
    with open("in/zz.jsonl", "w") as redirected, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", redirected)
        assert tag("-i in --format jsonl") == 2


def test_two_runs_cannot_share_a_folder(tag, capsys):
    with claimed(Path("out")):
        assert tag("-i in -o out") == 1
    assert "another run is writing to out" in capsys.readouterr().err


def test_a_run_leaves_alone_what_another_command_is_writing_in_its_folder(tag):
    Path("out").mkdir()
    with runs.open_output(Path("out/book.key")) as other:
        assert tag("-i in/00.jsonl -o out") == 0
        other.write(b"kept")
    assert Path("out/book.key").read_text() == "kept"


def test_a_rerun_removes_the_shard_that_a_killed_run_was_writing(tag):
    die_while_writing = (
        "import os; from bnwsd.cli.main import main; os.fsync = lambda file: os._exit(9); "
        "main('tag --preset fast -i in/more -o out'.split())"
    )
    assert subprocess.run([sys.executable, "-c", die_while_writing], check=False).returncode == 9
    assert len(list(Path("out").glob("*.partial"))) == 1
    assert tag("-i in/00.jsonl -o out") == 0
    assert list(Path("out").rglob("*.partial")) == []


def test_an_empty_input_gives_a_header(tag):
    Path("empty.jsonl").touch()
    assert tag("-i empty.jsonl -o out.tsv") == 0
    assert Path("out.tsv").read_text().startswith("doc\tstart")


def test_reading_stays_a_bounded_way_ahead_of_writing(tmp_path):
    under_way, most = [], []

    class Workers:
        job = runs.Job({}, "key")

        def capacity(self):
            return 3

        def submit(self, texts):
            under_way.append(texts)
            most.append(len(under_way))
            return lambda sink, *_: sink.writelines(text.id.encode() for text in under_way.pop(0))

    texts = [Text("a" * 60_000, str(number)) for number in range(40)]
    runs.run([runs.Output(texts, tmp_path / "out")], corpora.Reader(), Workers(), print)
    assert (tmp_path / "out").read_text() == "".join(text.id for text in texts)
    assert max(most) == 4
