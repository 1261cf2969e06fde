import gzip
import io
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import bnwsd
from bnwsd.cli.main import main

COMMAND = [sys.executable, "-m", "bnwsd", "tag", "--preset", "fast"]
HURRICANE = "hurricane%1:19:00::"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("storm.txt").write_text("The hurricane reached the café.")


@pytest.fixture
def tag(capsys, monkeypatch, fast):
    """Run the command in this process, and return its status, output and errors."""
    load = bnwsd.load
    monkeypatch.setattr(bnwsd, "load", lambda **o: fast if o == {"preset": "fast"} else load(**o))
    return lambda *words: (main(["tag", *words, "--preset", "fast"]), *capsys.readouterr())


def test_a_sentence_gives_a_table(tag):
    status, table, errors = tag("The great hurricane devastated the region.")
    rows = [line.split()[:2] for line in table.splitlines()]
    assert [word for word, _ in rows] == ["word", "great", "hurricane", "devastated", "region"]
    assert (status, rows[2][1], errors) == (0, HURRICANE, "")


@pytest.mark.parametrize("text", ["", "?!", "zzyzx qwfp"])
def test_nothing_to_tag_is_no_error(tag, text):
    assert tag(text, "--format", "jsonl") == (0, "", "")


def test_offsets_slice_standard_input_as_it_came(tag, monkeypatch):
    text = "🌀 “Look!”\r\nA hurricane."
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode("utf-8-sig"))))
    last = json.loads(tag("--format", "jsonl")[1].splitlines()[-1])
    assert (last["doc"], text[last["start"] : last["end"]]) == ("stdin", "hurricane")


def test_several_inputs_share_one_header(tag, samples):
    _, output, _ = tag("-i", "storm.txt", "-i", str(samples / "reviews.csv"), "--format", "tsv")
    names = [line.split("\t")[0] for line in output.splitlines()]
    assert (list(dict.fromkeys(names)), names.count("doc")) == (
        ["doc", "storm.txt", "r1", "r2", "r3"],
        1,
    )


def test_the_outputs_name_chooses_format_and_compression(tag):
    assert tag("-i", "storm.txt", "-o", "out.tsv.gz") == (0, "", "")
    expected = tag("-i", "storm.txt", "--format", "tsv")[1]
    assert gzip.decompress(Path("out.tsv.gz").read_bytes()).decode() == expected


def test_one_words_senses_are_ranked(tag):
    text = "The bank lent us money. We fished from the bank of the river."
    _, lines, _ = tag(text, "--word", "bank", "--pos", "n", "--format", "jsonl")
    senses = [json.loads(line) for line in lines.splitlines()]
    assert (len(senses), senses[0]["sense_key"]) == (10, "bank%1:14:00::")
    assert sum(sense["probability"] for sense in senses) == pytest.approx(1, abs=0.001)
    second = tag(text, "--word", "bank", "--occurrence", "2")[1]
    assert second == tag(text, "--span", "43:47")[1] != tag(text, "--word", "bank")[1]


def test_senses_can_be_restricted(tag):
    _, answers, _ = tag("The bank lent money.", "--restrict", "bank%1:04:00::", "--format", "key")
    assert answers.startswith("text:4-8 bank%1:04:00::\n")


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("-i gone.txt", 1, "cannot read gone.txt"),
        ("storm.txt", 2, "put -i before it"),
        ("Hi -i storm.txt", 2, "not both"),
        ("Hi --jobs 0", 2, "--jobs must be"),
        ("Hi -o gone/out.tsv", 1, "cannot write gone/out.tsv"),
        ("Hi -o out.xlsx", 2, "--format"),
        ("Hi -o out/", 2, "only files can be tagged into a folder"),
        ("Hi --model gone", 1, "gone"),
        ("Hi --word bank", 1, "bank"),
        ("Hi --word Hi --format key", 2, "table or jsonl"),
        ("-i storm.txt --encoding ascii", 1, "storm.txt, line 1: not ascii text"),
        ("caf\udce9", 1, "TEXT is not UTF-8"),
    ],
)
def test_an_error_is_one_line_and_no_output(tag, words, status, message):
    found, output, errors = tag(*words.split())
    assert (found, output, errors.count("\n")) == (status, "", 1)
    assert message in errors
    assert os.listdir() == ["storm.txt"]


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
def test_an_input_is_never_overwritten(tag, link):
    if link:
        link("storm.txt", "other.txt")
    status, _, errors = tag("-i", "storm.txt", "-o", "other.txt" if link else "./storm.txt")
    assert (status, "is also the input storm.txt" in errors) == (2, True)
    assert Path("storm.txt").read_text().startswith("The hurricane")


def test_a_failed_run_leaves_the_old_output(tag, samples):
    Path("out.key").write_text("old")
    Path("cut.xml").write_text((samples / "lexical-sample.xml").read_text()[:-40])
    assert tag("-i", "cut.xml", "-o", "out.key")[0] == 1
    assert (Path("out.key").read_text(), len(os.listdir())) == ("old", 3)


def test_a_replaced_output_keeps_its_link_and_permissions(tag):
    Path("private.key").touch(0o600)
    os.symlink("private.key", "out.key")
    tag("-i", "storm.txt", "-o", "out.key")
    assert HURRICANE in Path("private.key").read_text()
    assert os.stat("private.key").st_mode & 0o777 == 0o600


def test_a_pipe_given_as_the_output_is_written_not_replaced(tag):
    os.mkfifo("pipe")
    reader = os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)
    assert tag("-i", "storm.txt", "-o", "pipe")[0] == 0
    assert HURRICANE.encode() in os.read(reader, 10_000)
    os.close(reader)


def test_a_bad_file_among_others_is_reported_and_the_rest_are_kept(tag):
    os.mkdir("in")
    shutil.copy("storm.txt", "in")
    Path("in/photo.png").write_bytes(b"\x89PNG" + bytes(range(256)))
    status, _, errors = tag("-i", "in", "-o", "all.key")
    assert (status, errors.count("\n")) == (1, 1)
    assert "in/photo.png: not UTF-8 text" in errors
    assert f"in/storm.txt:4-13 {HURRICANE}" in Path("all.key").read_text()


def test_output_is_the_same_utf8_in_any_locale_and_under_any_hash_seed(tag, samples):
    hostile = {"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0", "PYTHONHASHSEED": "7"}
    words = ["-i", "storm.txt", str(samples / "harbour.txt"), "--format", "jsonl"]
    result = subprocess.run(
        [*COMMAND, *words], env=os.environ | hostile, capture_output=True, check=True
    )
    assert (result.stdout.decode(), result.stderr) == (tag(*words)[1], b"")
    assert "café".encode() in result.stdout


@pytest.fixture
def book(samples):
    Path("book.txt").write_text((samples / "harbour.txt").read_text() * 5000)
    return [*COMMAND, "-i", "book.txt"]


def test_a_closed_pipe_ends_quietly(book):
    with subprocess.Popen(book, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_an_interrupted_run_ends_quietly_and_leaves_no_file(book, sent, status):
    def as_in_a_terminal():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    command = [*book, "-o", "out.jsonl"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as process:  # noqa: PLW1509
        while process.poll() is None and not any(p.stat().st_size for p in Path().glob(".*")):
            time.sleep(0.05)
        process.send_signal(sent)
        assert (process.stderr.read(), process.wait()) == (b"", status)
    assert sorted(os.listdir()) == ["book.txt", "storm.txt"]
