"""From a sampler's counts to `Walks` that hold for every sense, and for new documents."""

from dataclasses import asdict
from itertools import pairwise

import numpy as np

from bnwsd.arrays import Array, row_argmax, row_sums, spread
from bnwsd.lexicon import Lexicon
from bnwsd.topics.hierarchy import Hierarchy
from bnwsd.topics.sampler import Sampler
from bnwsd.topics.walks import Walks, encode

TOP_WORDS = 100
"""How many of each topic's nouns a model keeps."""

_RARE = 0.25
"""A sense with fewer tokens in an average sweep gets no row of its own."""

# These were chosen by the likelihood of held-out senses in SemCor.
_TOPIC_SHRINKAGE = 15.0
_SHIFT_SHRINKAGE = 100.0
_UNSEEN = 0.1
_UNTAGGED = 0.3
_UNLABELLED_STRENGTH = 0.4


def estimate(lexicon: Lexicon, sampler: Sampler, *, labelled: bool) -> Walks:
    """Summarise a chain.

    A node's ratio is r_k = (n_k / π_k + b · r_k(parent)) / (n + b), where n_k counts the tokens
    below it in topic k. Equation 5 smooths a rare edge by only S·α; b smooths every edge alike.
    A sense that the corpus lacks takes the ratio of the nearest node above it that has tokens.

    A model without labels stands for a domain, so it also holds each node's shift from general
    English, for which WordNet's tag counts stand.
    """
    senses, counts = sampler.mean_counts()
    frequency = np.bincount(senses, counts.sum(axis=1), sampler.hierarchy.leaves)
    is_common = frequency[senses] >= min(_RARE, frequency.max())
    tree = _Tree(sampler.hierarchy, senses[is_common])
    below = tree.totals(counts[is_common])
    total = below.sum(axis=1, keepdims=True)
    proportions = (below[0] + 1) / (below[0] + 1).sum()
    ratios = np.ones_like(below)
    for level, parent in tree.levels:
        inherited = _TOPIC_SHRINKAGE * ratios[parent]
        ratios[level] = (below[level] / proportions + inherited) / (total[level] + _TOPIC_SHRINKAGE)
    shift = np.zeros(len(total)) if labelled else _log_shift(lexicon, tree, total[:, 0])
    rows, sense_row = np.unique(tree.sense_node, return_inverse=True)
    return Walks(
        proportions,
        encode(ratios[rows]),
        shift[rows].astype(np.float16),
        sense_row.astype(np.min_scalar_type(len(rows))),
        sense_shares(lexicon, frequency).astype(np.float16),
        *_top_words(lexicon, senses, counts),
        np.array(sampler.trace),
        asdict(sampler.settings)
        | {
            "sweeps": sampler.sweeps,
            "documents": len(sampler.corpus.document_offsets) - 1,
            "words": len(sampler.corpus),
            "strength": 1.0 if labelled else _UNLABELLED_STRENGTH,
        },
    )


def sense_shares(lexicon: Lexicon, counts: Array) -> Array:
    """[sense] P(sense | its entry), from counts of the lexicon's first senses."""
    offsets = lexicon.sense_offsets[lexicon.sense_offsets <= len(counts)]
    shares: Array = (counts + _UNSEEN) / spread(row_sums(counts + _UNSEEN, offsets), offsets)
    return shares


class _Tree:
    """The nodes above some senses, root first, where each sense keeps only its shortest path."""

    def __init__(self, hierarchy: Hierarchy, senses: Array) -> None:
        offsets, paths = hierarchy.paths_to(np.arange(hierarchy.leaves))
        self._hierarchy, self._senses, self._sense_path = hierarchy, senses, paths[offsets[:-1]]
        is_kept = self._sum_up(np.bincount(senses, minlength=hierarchy.leaves)) > 0
        self._kept = np.flatnonzero(is_kept)
        node = np.cumsum(is_kept) - 1
        for level in hierarchy.levels:
            node[level] = np.where(is_kept[level], node[level], node[hierarchy.path_parent[level]])
        self.sense_node = node[self._sense_path]
        parent = node[hierarchy.path_parent[self._kept]]
        bounds = np.searchsorted(self._kept, hierarchy.level_offsets[1:]).tolist()
        self.levels = [(slice(low, high), parent[low:high]) for low, high in pairwise(bounds)]

    def mass(self, weights: Array) -> Array:
        """[node] the sum of `weights[sense]` over every sense below it."""
        return self._sum_up(weights)[self._kept]

    def totals(self, counts: Array) -> Array:
        """[node, topic] the sum below it of the counts of the tree's own senses."""
        totals = np.zeros((len(self._kept), counts.shape[1]))
        totals[self.sense_node[self._senses]] = counts
        for level, parent in reversed(self.levels):
            np.add.at(totals, parent, totals[level].copy())
        return totals

    def _sum_up(self, weights: Array) -> Array:
        return self._hierarchy.sum_up(self._sense_path, weights)


def _log_shift(lexicon: Lexicon, tree: _Tree, observed: Array) -> Array:
    """[node] tokens observed over tokens expected, under a gamma prior at the parent's ratio."""
    general = tree.mass(lexicon.sense_count[: len(tree.sense_node)] + _UNTAGGED)
    expected = general * observed[0] / general[0]
    shift = np.ones(len(observed))
    for level, parent in tree.levels:
        rate = _SHIFT_SHRINKAGE / shift[parent]
        shift[level] = (observed[level] + _SHIFT_SHRINKAGE) / (expected[level] + rate)
    return np.log(shift)


def _top_words(lexicon: Lexicon, senses: Array, counts: Array) -> tuple[Array, Array]:
    """Each topic's nouns by their counts over all senses, and the sense that gives the most."""
    is_noun = lexicon.entry_pos[lexicon.sense_entry[senses]] == 0
    senses, counts = senses[is_noun], counts[is_noun]
    starts = np.unique(lexicon.sense_entry[senses], return_index=True)[1]
    offsets = np.append(starts, len(senses))
    words = row_sums(counts, offsets)
    ranks = np.argsort(-words.T, axis=1, kind="stable")[:, :TOP_WORDS]
    main = np.array([senses[row_argmax(column, offsets)] for column in counts.T])
    top = np.take_along_axis(words.T, ranks, axis=1)
    probabilities = np.divide(top, words.sum(axis=0)[:, None], np.zeros_like(top), where=top > 0)
    return np.where(top > 0, np.take_along_axis(main, ranks, axis=1), -1), probabilities
