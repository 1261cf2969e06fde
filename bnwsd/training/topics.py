"""Training the tagger's topic model, with a corpus's labels as observed paths."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import Candidates, Tokens
from bnwsd.errors import InputError
from bnwsd.lexicon import Lexicon
from bnwsd.text import POS
from bnwsd.topics.corpus import Corpus, content_words
from bnwsd.topics.estimate import estimate, sense_shares
from bnwsd.topics.hierarchy import Hierarchy
from bnwsd.topics.sampler import Sampler
from bnwsd.topics.settings import Settings
from bnwsd.topics.walks import Walks

SETTINGS = Settings(topics=24, smoothing=100.0)
SWEEPS = 300


def train_topics(
    lexicon: Lexicon, batches: Iterable[tuple[Tokens, Candidates]], seed: int
) -> Walks:
    """Fit walks over every part of speech to labelled documents.

    A word without a label counts too, with its sense hidden.
    """
    entries, labels = [], []
    for tokens, candidates in batches:
        for words, senses in _labelled_words(lexicon, tokens, candidates):
            entries.append(words)
            labels.append(senses)
    return fit_labelled(lexicon, entries, labels, replace(SETTINGS, seed=seed), SWEEPS)


def fit_labelled(
    lexicon: Lexicon,
    entries: Sequence[Array],
    labels: Sequence[Array],
    settings: Settings,
    sweeps: int,
) -> Walks:
    """Fit walks to documents, given as their entries and those entries' senses or -1."""
    if not any(map(len, entries)):
        raise InputError("no word that WordNet knows is left to train topics on; add documents")
    hierarchy = Hierarchy.of(lexicon, len(POS))
    senses = np.concatenate(labels)
    shares = sense_shares(lexicon, np.bincount(senses[senses >= 0], minlength=hierarchy.leaves))
    # The prior divides a word's frequency among its senses as the labels do.
    alpha = hierarchy.transitions(Corpus.of(lexicon, entries).frequency(hierarchy.leaves) * shares)
    sampler = Sampler(hierarchy, alpha, Corpus.of(lexicon, entries, labels), settings)
    sampler.run(sweeps)
    return estimate(lexicon, sampler, labelled=True)


def _labelled_words(
    lexicon: Lexicon, tokens: Tokens, candidates: Candidates
) -> Iterator[tuple[Array, Array]]:
    """For each part, its words' entries, and their senses or -1."""
    offsets, nodes = content_words(lexicon, tokens, candidates, len(lexicon.sense_synset))
    for part, (low, high) in zip(tokens.parts, pairwise(offsets), strict=True):
        targets = part.text.targets or ()
        keys = (
            targets[target].senses if target >= 0 else ()
            for target in candidates.node_target[nodes[low:high]].tolist()
        )
        senses = np.array([lexicon.find(key[0]) if key else -1 for key in keys], np.int64)
        found = candidates.node_entry[nodes[low:high]]
        yield np.where(senses < 0, found, lexicon.sense_entry[senses]), senses
