import gzip
import json
from pathlib import Path

import pytest

import bnwsd
from bnwsd.cli.main import main

SHARDS = 40  # Far more than two workers have under way, so that a run can be stopped midway.


@pytest.fixture
def corpus(tmp_path, monkeypatch, samples):
    """A folder `in` of text and JSON Lines, gzipped or not."""
    monkeypatch.chdir(tmp_path)
    Path("in/more").mkdir(parents=True)
    story = (samples / "harbour.txt").read_text()
    Path("in/more/story.txt").write_text(story)
    for shard in range(SHARDS):
        records = ({"id": f"{shard}-{n}", "text": story[shard + n :]} for n in range(5))
        lines = "".join(json.dumps(record) + "\n" for record in records).encode()
        packed = shard % 2
        path = Path(f"in/{shard:02}.jsonl{'.gz' * packed}")
        path.write_bytes(gzip.compress(lines) if packed else lines)


@pytest.fixture
def tag(corpus, monkeypatch, fast):
    """Run the command in this process, and return its status."""
    load = bnwsd.load
    monkeypatch.setattr(bnwsd, "load", lambda **o: fast if o == {"preset": "fast"} else load(**o))
    return lambda line: main(["tag", "--preset", "fast", *line.split()])


@pytest.fixture
def contents():
    """The bytes of every file in a folder, receipts included."""
    return lambda folder: {
        str(path.relative_to(folder)): path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.is_file() and path.name != "lock"
    }


@pytest.fixture
def serial(tag, contents):
    assert tag("-i in -o serial") == 0
    return contents("serial")
