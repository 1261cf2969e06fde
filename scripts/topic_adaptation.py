#!/usr/bin/env python
"""Measure on SemCor what topics add to a prior, and what a model fitted without labels does.

Each genre in turn is a new domain: its tags are taken out of WordNet's counts, a labelled model
is trained on the other genres, and an unlabelled one on its own nouns. Then the `fast` tagger
tags the held-out documents with its own topics, with none, and with their genre's.
"""

import argparse
import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
from ldawn_figures import table

import bnwsd
from bnwsd import corpora, resources, store
from bnwsd.arrays import gather, log_normalise, offsets_of, row_argmax, rows_of, spread
from bnwsd.lexicon import Lexicon, load_lexicon
from bnwsd.topics.model import fit_unlabelled
from bnwsd.topics.settings import Settings
from bnwsd.topics.walks import Walks
from bnwsd.training.split import is_held_out
from bnwsd.training.topics import fit_labelled

GENRES = {"Press and general prose": "abcdefgh", "Learned": "j", "Fiction": "klmnpr"}
POS_NAMES = ("nouns", "verbs", "adjectives", "adverbs")


def labels(lexicon, text):
    senses = np.array([lexicon.find(target.senses[0]) for target in text.targets if target.senses])
    return senses[senses >= 0]


def without(lexicon, documents):
    """The lexicon, had the documents never been tagged."""
    tags = np.bincount(np.concatenate(documents), minlength=len(lexicon.sense_count))
    reduced = Lexicon.__new__(Lexicon)
    vars(reduced).update(vars(lexicon), sense_count=np.maximum(lexicon.sense_count - tags, 0))
    return reduced


def gains(lexicon, walks, documents, pos):
    """What prior × ratio gains over the prior on polysemous words: nats a word, and accuracy."""
    gold = np.concatenate(documents)
    entries, bounds = lexicon.sense_entry[gold], offsets_of([len(d) for d in documents])
    is_covered = walks.covers(gold)
    mixtures = walks.infer(lexicon, entries[is_covered], offsets_of(is_covered)[bounds])
    is_polysemous = np.diff(lexicon.sense_offsets)[entries] > 1
    words = np.flatnonzero(is_polysemous & (lexicon.entry_pos[entries] == pos))
    offsets, senses = gather(lexicon.sense_offsets, entries[words])
    prior = np.log(lexicon.sense_count[senses] + 0.3)
    ratio = walks.log_ratios(senses, mixtures, spread(rows_of(bounds)[words], offsets))
    right = np.flatnonzero(senses == spread(gold[words], offsets))
    # WordNet's order comes from these very tags, so it must not break ties.
    prior += 1e-9 * np.random.default_rng(0).random(len(prior))
    before, after = (
        np.array(
            [log_normalise(x, offsets)[right].mean(), (row_argmax(x, offsets) == right).mean()]
        )
        for x in (prior, prior + ratio)
    )
    nats, accuracy = after - before
    return [f"{len(words):,}", f"{100 * before[1]:.1f}", f"{nats:+.3f}", f"{100 * accuracy:+.1f}"]


def nouns_right(tagger, texts):
    words = (word for document in tagger.pipe(texts) for word in document.words)
    return [w.sense_key in w.target.senses for w in words if w.target.pos == "n"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--topics", type=int, default=16, help="of each genre's models")
    parser.add_argument("--sweeps", type=int, default=150)
    arguments = parser.parse_args()
    lexicon, settings = load_lexicon(), Settings(arguments.topics)
    texts = corpora.read_semcor(resources.semcor_folder())
    texts = {text.id: text for text in texts if any(t.pos == "n" for t in text.targets)}
    senses = {name: labels(lexicon, text) for name, text in texts.items()}
    columns = ["Words", "Prior's accuracy", "Log-likelihood gained", "Accuracy gained"]

    held_out = [senses[name] for name in texts if is_held_out(name)]
    shipped, reduced = Walks.load(store.SHIPPED / "topics.npz", lexicon), without(lexicon, held_out)
    rows = [[name, *gains(reduced, shipped, held_out, pos)] for pos, name in enumerate(POS_NAMES)]
    table([f"{len(held_out)} held-out documents", *columns], rows)

    rows, right = [], defaultdict(list)
    for genre, letters in GENRES.items():
        inside = [senses[name] for name in texts if name[3] in letters]
        outside = [senses[name] for name in texts if name[3] not in letters]
        reduced, entries = without(lexicon, inside), [lexicon.sense_entry[d] for d in outside]
        nouns = [lexicon.sense_entry[d] for d in inside]
        nouns = [words[lexicon.entry_pos[words] == 0] for words in nouns]
        other = fit_labelled(
            reduced, entries, outside, Settings(arguments.topics, 100), arguments.sweeps
        )
        own = fit_unlabelled(reduced, nouns, settings, arguments.sweeps)
        rows.append([genre, "other genres, labelled", *gains(reduced, other, inside, 0)])
        rows.append([genre, "this genre, unlabelled", *gains(reduced, own, inside, 0)])

        tested = [text for name, text in texts.items() if name[3] in letters and is_held_out(name)]
        with tempfile.TemporaryDirectory() as folder:
            own.save(path := Path(folder) / "own.npz")
            choices = {"none": {"topics": False}, "shipped": {}, "own": {"topic_model": path}}
            for name, options in choices.items():
                right[genre, name] = nouns_right(bnwsd.load("fast", **options), tested)
    table(["Genre's nouns", "Topics from", *columns], rows)
    table(
        ["`fast` on held-out nouns", "Words", "`--no-topics`", "Shipped", "The genre's own"],
        (
            [genre, f"{len(right[genre, 'own']):,}"]
            + [f"{100 * np.mean(right[genre, name]):.1f}" for name in choices]
            for genre in GENRES
        ),
    )


if __name__ == "__main__":
    main()
