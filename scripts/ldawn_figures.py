#!/usr/bin/env python
"""Reproduce the experiments of Boyd-Graber, Blei and Zhu (2007) on SemCor's nouns.

The sampler sees lemmas only: no label, and neither WordNet's sense counts nor its sense order.
Draws the paper's Figures 3 and 4, and prints the tables of docs/topics.md.
"""

import argparse
import json
from dataclasses import astuple, replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from bnwsd import corpora, resources
from bnwsd.arrays import offsets_of, row_argmax, rows_of
from bnwsd.lexicon import load_lexicon
from bnwsd.topics.corpus import Corpus
from bnwsd.topics.estimate import estimate
from bnwsd.topics.hierarchy import Hierarchy
from bnwsd.topics.model import TopicModel
from bnwsd.topics.plots import save_figure
from bnwsd.topics.sampler import Sampler
from bnwsd.topics.settings import Settings

TOPICS = (1, 2, 4, 8, 16, 32, 64)
SMOOTHINGS = (0.1, 1, 5, 10, 15, 20)
LDA_SWEEPS = 100
EVERY = 5


def semcor_nouns(lexicon):
    """For each fully labelled document, the right senses of each of its nouns."""
    documents = []
    for text in corpora.read_semcor(resources.semcor_folder()):
        found = ([lexicon.find(key) for key in t.senses] for t in text.targets if t.pos == "n")
        documents.append([known for senses in found if (known := [s for s in senses if s >= 0])])
    return [nouns for nouns in documents if nouns]


class Experiment:
    """SemCor's nouns, and the scoring of chains that run on them."""

    def __init__(self, lexicon, documents):
        self.lexicon = lexicon
        self.entries = [lexicon.sense_entry[[senses[0] for senses in d]] for d in documents]
        self.corpus = corpus = Corpus.of(lexicon, self.entries)
        self.hierarchy = Hierarchy.of(lexicon, 1)
        self.alpha = self.hierarchy.transitions(corpus.frequency(self.hierarchy.leaves))
        self.offsets = offsets_of(corpus.stop - corpus.first)
        self.to_state = self.offsets[:-1] - corpus.first
        self.is_polysemous = np.diff(self.offsets) > 1
        self.is_right = np.zeros(self.offsets[-1], bool)
        for shift, senses in zip(self.to_state, (s for d in documents for s in d), strict=True):
            self.is_right[shift + np.array(senses)] = True
        # Ties must not fall to the first sense, which is SemCor's most frequent.
        self.jitter = 1e-9 * np.random.default_rng(0).random(self.offsets[-1])

    def accuracy(self, states):
        return float(self.is_right[states][self.is_polysemous].mean())

    def random(self):
        shares = np.add.reduceat(self.is_right, self.offsets[:-1]) / np.diff(self.offsets)
        return float(shares[self.is_polysemous].mean())

    def follow(self, samplers, sweeps):
        """Run chains that cover the corpus in order, and score their samples and modal senses."""
        votes, curve = self.jitter.copy(), []
        for sweep in range(1, sweeps + 1):
            for sampler in samplers:
                sampler.sweep()
            if (sweeps - sweep) % EVERY == 0:
                states = self.to_state + np.concatenate([sampler.senses for sampler in samplers])
                votes[states] += sweep
                curve.append((sweep, self.accuracy(states)))
        mode = self.accuracy(row_argmax(votes, self.offsets))
        return {"mode": mode, "sample": curve[-1][1], "curve": curve}

    def ldawn(self, settings, sweeps):
        sampler = Sampler(self.hierarchy, self.alpha, self.corpus, settings)
        result = self.follow([sampler], sweeps)
        walks, entries = estimate(self.lexicon, sampler, labelled=False), np.hstack(self.entries)
        offsets = self.corpus.document_offsets
        mixtures = walks.infer(self.lexicon, entries, offsets)
        *_, probabilities = walks.posteriors(self.lexicon, entries, mixtures, rows_of(offsets))
        topics = TopicModel(self.lexicon, walks).top_words(8)
        return result | {
            "saved": self.accuracy(row_argmax(probabilities + self.jitter, self.offsets)),
            "trace": sampler.trace,
            "topics": [[f"{s.lemma} {s.number}" for s in topic] for topic in topics],
        }

    def walk_for_each_document(self, settings, sweeps):
        corpora = (Corpus.of(self.lexicon, [entries]) for entries in self.entries)
        return self.follow(
            [Sampler(self.hierarchy, self.alpha, c, settings) for c in corpora], sweeps
        )


def figure_4(grid, random):
    figure = Figure(figsize=(7, 4), dpi=90, layout="constrained")
    axes = figure.subplots()
    labels = [f"{smoothing:g}" for smoothing in SMOOTHINGS]
    for topics in reversed(TOPICS):
        name = f"{topics} topic{'s' * (topics > 1)}"
        axes.plot(labels, [cell["mode"] for cell in grid[topics]], marker="o", ms=4, label=name)
    axes.axhline(random, color="grey", linestyle="--", label="random")
    axes.set(xlabel="Smoothing S", ylabel="Accuracy on polysemous nouns")
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def figure_3(runs):
    figure = Figure(figsize=(8, 3.2), dpi=90, layout="constrained")
    accuracy, posterior = figure.subplots(1, 2)
    for name, run in runs.items():
        accuracy.plot(*zip(*run["curve"], strict=True), label=name)
        posterior.plot(range(EVERY, len(run["trace"])), run["trace"][EVERY:])
    accuracy.set(xlabel="Sweep", ylabel="Accuracy of the sample")
    posterior.set(xlabel="Sweep", ylabel="Log posterior")
    accuracy.legend(frameon=False)
    return figure


def table(header, rows):
    print("", "| " + " | ".join(header) + " |", "|---" * len(header) + "|", sep="\n")
    for row in rows:
        print("| " + " | ".join(row) + " |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("results", type=Path, help="a folder that keeps each finished run, to be reused")
    add("--images", type=Path, default=Path(__file__).resolve().parents[1] / "docs" / "images")
    add("--sweeps", type=int, default=400, help="for each point of Figure 4")
    add("--long-sweeps", type=int, default=1000, help="for Figure 3 and the topics")
    arguments = parser.parse_args()
    lexicon = load_lexicon()
    experiment = Experiment(lexicon, semcor_nouns(lexicon))
    arguments.results.mkdir(parents=True, exist_ok=True)

    def kept(run, settings, sweeps=arguments.sweeps):
        name = "-".join(map(str, (run.__name__, *astuple(settings), sweeps)))
        path = arguments.results / f"{name}.json"
        if not path.exists():
            path.write_text(json.dumps(run(settings, sweeps)))
        return json.loads(path.read_text())

    default = Settings()
    starts = {"unseeded": default, "seeded with LDA": replace(default, lda_sweeps=LDA_SWEEPS)}
    runs = {name: kept(experiment.ldawn, s, arguments.long_sweeps) for name, s in starts.items()}
    grid = {k: [kept(experiment.ldawn, Settings(k, s)) for s in SMOOTHINGS] for k in TOPICS}
    rows = {str(topics): cells for topics, cells in grid.items()}
    rows["A walk for each document"] = [
        kept(experiment.walk_for_each_document, Settings(1, s)) for s in SMOOTHINGS
    ]
    save_figure(figure_3(runs), arguments.images / "ldawn-seeding.png")
    save_figure(figure_4(grid, experiment.random()), arguments.images / "ldawn-smoothing.png")

    print(
        f"{len(experiment.entries)} documents, {len(experiment.corpus):,} nouns, "
        f"{experiment.is_polysemous.sum():,} polysemous; random {experiment.random():.3f}"
    )
    table(
        ["Topics", *(f"S = {smoothing:g}" for smoothing in SMOOTHINGS)],
        (
            [name, *("{mode:.3f} ({sample:.3f})".format(**c) for c in row)]
            for name, row in rows.items()
        ),
    )
    table(
        ["Start", "Modal sense", "Last sample", "Saved model", "Log posterior"],
        (
            [
                name,
                *(f"{run[k]:.3f}" for k in ("mode", "sample", "saved")),
                f"{run['trace'][-1]:,.0f}",
            ]
            for name, run in runs.items()
        ),
    )
    topics = enumerate(runs["unseeded"]["topics"][:7])
    table(["Topic", "Nouns and their sense numbers"], ([str(k), ", ".join(w)] for k, w in topics))


if __name__ == "__main__":
    main()
