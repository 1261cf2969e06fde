#!/usr/bin/env python
"""Time every preset and interface beside its peers, and rewrite the tables of docs/speed.md.

Each job runs in a new process that is pinned to one or two cores, which needs Linux.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import bnwsd
from bnwsd import resources
from bnwsd.evaluation.page import rewrite_regions
from bnwsd.evaluation.tables import markdown_table
from bnwsd.options import PRESETS

DOCS = Path(__file__).resolve().parents[1] / "docs"
JOBS = str(Path(__file__).with_name("timed_jobs.py"))
COMMAND = [sys.executable, "-m", "bnwsd", "tag"]
SENTENCE = "The great hurricane devastated the region."
SHARE = {"fast": 1, "balanced": 1, "accurate": 4}
"""A slower preset is timed on one part in this many of the book."""
CORPUS_COPIES = 12


class Bench:
    """Runs jobs, and keeps each figure's best over the repeats."""

    def __init__(self, book: Path, folder: Path) -> None:
        self.folder = folder
        self.figures: dict[str, dict[str, float]] = defaultdict(dict)
        text = book.read_text("utf-8-sig")
        paragraphs = [
            " ".join(block.split()) for block in re.split(r"\n\s*\n", text) if block.strip()
        ]
        cut = len(paragraphs) * 85 // 100
        self.paragraphs, rest = paragraphs[:cut], " ".join(paragraphs[cut:])
        tagged = [sentence for sentence in bnwsd.load("fast").tag(rest).sentences if sentence.words]
        words = " ".join(sentence.text for sentence in tagged[100:-100]).split()
        self.sample: dict[str, Any] = {
            "sentences": [sentence.text for sentence in tagged[:100]],
            "articles": [" ".join(words[at : at + 1000]) for at in (0, 1000, 2000)],
            "warm_up": [sentence.text for sentence in tagged[-100:]],
            "glossed": [(s.text, [_glosses(word) for word in s.words]) for s in tagged[:15]],
        }

    def job(self, label: str, cores: int, *job: str, share: int = 1, python: str = "") -> None:
        path = self.folder / "sample.json"
        paragraphs = self.paragraphs[: len(self.paragraphs) // share]
        path.write_text(json.dumps({**self.sample, "paragraphs": paragraphs, "cores": cores}))
        _, peak, output = _run([python or sys.executable, JOBS, str(path), *job], cores)
        self._keep(label, json.loads(output) | {"peak": peak})

    def command(self, label: str, cores: int, command: list[str], words: int = 0) -> None:
        seconds, peak, _ = _run(command, cores)
        self._keep(label, {"seconds": seconds, "book": words / seconds, "peak": peak})

    def files(self, copies: int, share: int = 1) -> tuple[str, int]:
        """A new folder with copies of the book in chapters of JSON Lines, and its word count."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        book = self.paragraphs[: len(self.paragraphs) // share]
        chapters = ["\n\n".join(book[at : at + 50]) for at in range(0, len(book), 50)]
        for copy in range(copies):
            lines = (json.dumps({"text": chapter}) + "\n" for chapter in chapters)
            (folder / f"{copy}.jsonl").write_text("".join(lines))
        return str(folder), copies * sum(len(paragraph.split()) for paragraph in book)

    def _keep(self, label: str, figures: dict[str, float]) -> None:
        print(label, {name: round(value, 2) for name, value in figures.items()}, file=sys.stderr)
        for name, value in figures.items():
            best = min if name in ("sentence", "article", "seconds", "peak") else max
            self.figures[label][name] = best(value, self.figures[label].get(name, value))


def measure(bench: Bench, torch_python: str) -> None:
    bench.job("parse", 1, "parse")
    for preset in PRESETS:
        share = SHARE[preset]
        bench.job(preset, 1, "pipe", preset, share=share)
        bench.job(f"{preset} 2", 2, "pipe", preset, share=share)
        bench.job(f"{preset} component", 1, "component", preset, share=share)
        folder, words = bench.files(1, share)
        options = ["--preset", preset, "--threads", "1", "--format", "jsonl"]
        bench.command(f"{preset} command", 1, [*COMMAND, "-i", folder, *options], words)
    bench.job("bare parse", 1, "parse", "bare")
    bench.job("BERT", 2, "stand_ins", python=torch_python)
    spacy = f"import spacy; spacy.load({str(resources.parser_folder())!r})({SENTENCE!r})"
    for _ in range(3):
        for system in ("fast", "lesk", "narrowed"):
            bench.job(f"{system} parsed", 1, "parsed", system)
        bench.command("parse cold", 2, [sys.executable, "-c", spacy])
        for preset in PRESETS:
            bench.command(f"{preset} cold", 2, [*COMMAND, SENTENCE, "--preset", preset])
    for jobs in (1, 2):
        folder, words = bench.files(CORPUS_COPIES)
        options = ["-o", f"{folder}-tags/", "--preset", "fast", "--jobs", str(jobs)]
        bench.command(f"jobs {jobs}", jobs, [*COMMAND, "-i", folder, *options], words)


def tables(figures: dict[str, dict[str, float]]) -> dict[str, str]:
    def speed(label: str) -> float:
        return figures[label]["book"]

    def cell(label: str, name: str, digits: int = 0) -> str:
        return f"{figures[label][name]:,.{digits}f}" if label in figures else ""

    parsed, lesk, narrowed = (figures[f"{name} parsed"] for name in ("fast", "lesk", "narrowed"))
    bert = figures["BERT"]
    cold = figures["balanced cold"]["seconds"] / figures["parse cold"]["seconds"]
    ratios = [
        ("`fast` against spaCy's parse, one core", speed("fast") / speed("parse")),
        ("`fast` against spaCy's tagger and parser only", speed("fast") / speed("bare parse")),
        ("`fast` against NLTK's Lesk, both on parsed documents", parsed["book"] / lesk["book"]),
        ("The same against narrowed Lesk", parsed["book"] / narrowed["book"]),
        (
            "The same against narrowed Lesk, on a second reading",
            parsed["again"] / narrowed["again"],
        ),
        ("`balanced` against spaCy's parse, one core", speed("balanced") / speed("parse")),
        ("`balanced` against the BEM stand-in, two cores", speed("balanced 2") / bert["bem"]),
        ("`balanced` against the batched BEM stand-in", speed("balanced 2") / bert["batched"]),
        ("`balanced` against the GlossBERT stand-in", speed("balanced 2") / bert["glossbert"]),
        ("`accurate` against the BEM stand-in, two cores", speed("accurate 2") / bert["bem"]),
        ("`--jobs 2` against one core, with `fast`", speed("jobs 2") / speed("jobs 1")),
        ('Time of `bnwsd tag "one sentence"` from cold, against spaCy\'s', cold),
    ]
    rows = [
        ("`pipe`, one core (words/s)", "", "book", 0),
        ("`pipe`, two cores (words/s)", " 2", "book", 0),
        ("`pipe` on parsed documents (words/s)", " parsed", "book", 0),
        ("spaCy component, with its pipeline (words/s)", " component", "book", 0),
        ("Command line, start-up included (words/s)", " command", "book", 0),
        ("`tag`, one sentence (ms)", "", "sentence", 1),
        ("`tag`, one sentence, two cores (ms)", " 2", "sentence", 1),
        ("`tag`, an article of 1,000 words (ms)", "", "article", 0),
        ("One sentence from cold (s)", " cold", "seconds", 2),
        ("Peak memory over the book (MB)", "", "peak", 0),
    ]
    systems = ("parse", *PRESETS)
    body = [
        [title, *(cell(s + of, name, digits) for s in systems)] for title, of, name, digits in rows
    ]
    hours = [f"{1e9 / speed(preset) / 3600:,.0f}" for preset in systems]
    peers = [
        ("spaCy and NLTK's Lesk, one core", 1 / (1 / speed("parse") + 1 / lesk["book"])),
        ("NLTK's Lesk on parsed documents, one core", lesk["book"]),
        ("BEM stand-in, two cores", bert["bem"]),
        ("Batched BEM stand-in, two cores", bert["batched"]),
        ("GlossBERT stand-in, two cores", bert["glossbert"]),
    ]
    return {
        "ratios": markdown_table(["Speed", "Ratio"], [(t, f"{r:,.2f}") for t, r in ratios]),
        "presets": markdown_table(
            ["", "spaCy's parse", *(f"`{preset}`" for preset in PRESETS)],
            [*body, ["Core-hours for a billion words", *hours]],
        ),
        "peers": markdown_table(["Peer", "Words/s"], [(t, f"{r:,.0f}") for t, r in peers]),
    }


def plot(figures: dict[str, dict[str, float]], accuracy: Path, path: Path) -> None:
    """F1 on ALL, read from the accuracy page's first table, against speed on two cores."""
    from matplotlib.figure import Figure

    rows = [line.split("|")[1:-1] for line in accuracy.read_text("utf-8").splitlines()]
    f1 = {row[0].strip(" *`"): row[-2] for row in rows if len(row) == 9}
    ours = {preset: figures[f"{preset} 2"]["book"] for preset in PRESETS}
    others = {"BEM": figures["BERT"]["batched"], "GlossBERT": figures["BERT"]["glossbert"]}
    figure = Figure((6.4, 3.6), layout="constrained")
    axes = figure.subplots()
    for speeds, label, style in (
        (ours, "bnwsd, parse included", {"color": "#1f6feb"}),
        (
            others,
            "published F1, at the speed of a stand-in",
            {"color": "white", "edgecolor": "gray"},
        ),
    ):
        axes.scatter(
            speeds.values(), [float(f1[name]) for name in speeds], 60, label=label, **style
        )
        for name, speed in speeds.items():
            at = (speed, float(f1[name]))
            axes.annotate(
                name,
                at,
                (0, -16 if name == "balanced" else 8),
                textcoords="offset points",
                ha="center",
            )
    axes.axhline(
        float(f1["First sense"]), color="gray", linestyle=":", label="always the first sense"
    )
    axes.set(xscale="log", xlabel="Words a second, one process on two cores", ylabel="F1 on ALL")
    axes.margins(0.12)
    axes.legend(loc="center left")
    figure.savefig(path, dpi=130)


def _glosses(word: bnwsd.Word) -> list[str]:
    return [s.definition for s in word.senses if (s.lemma, s.pos) == (word.lemma, word.pos)]


def _run(command: list[str], cores: int) -> tuple[float, float, str]:
    """A command's seconds, peak megabytes and output."""
    pinned = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    with tempfile.NamedTemporaryFile("r") as peak:
        # A child of this process would inherit its peak, so a small one starts the command.
        watcher = (
            "import resource, subprocess, sys, time; start = time.perf_counter();"
            "subprocess.run(sys.argv[2:], check=True); seconds = time.perf_counter() - start;"
            "peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024;"
            "print(seconds, peak, file=open(sys.argv[1], 'w'))"
        )
        done = subprocess.run(
            ["taskset", "-c", pinned, sys.executable, "-c", watcher, peak.name, *command],
            stdout=subprocess.PIPE,
            text=True,
            check=True,
        )
        seconds, megabytes = map(float, peak.read().split())
    return seconds, megabytes, done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("book", type=Path, help="a UTF-8 text of 50,000 words or more, in paragraphs")
    add("--torch-python", default="", help="a Python with torch and transformers (default: this)")
    add("--repeats", type=int, default=1, help="keep the best of this many rounds")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(arguments.book, Path(folder))
        for _ in range(arguments.repeats):
            measure(bench, arguments.torch_python)
    regions = tables(bench.figures)
    print(*regions.values(), sep="\n\n")
    rewrite_regions(DOCS / "speed.md", regions)
    plot(bench.figures, DOCS / "accuracy.md", DOCS / "images" / "accuracy-speed.png")


if __name__ == "__main__":
    main()
