"""Evidence from glosses: how well a sense's gloss fits the other words around it.

This is Lesk's overlap with vectors in place of strings. The other words are summed into one
vector q, and a sense with vector v scores v · M · q.
"""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, gather, row_sums
from bnwsd.batch import Candidates, Tokens
from bnwsd.compiled import kernel
from bnwsd.prior import log_prior
from bnwsd.vectors import MATRIX_STEP, SynsetVectors, group_sums, normalised, rounded, transformed

_POS_WEIGHTS = np.array([1.0, 0.6, 0.7, 0.3])
_COMMON = 200
"""A word that was tagged this often says half as much about its context as a rare one."""
_CARRIED = 0.5
"""How much of a long document's earlier parts is passed on to the next."""


@dataclass(frozen=True, slots=True)
class Bag:
    """The words of a batch: [word, dimension] a vector for each distinct entry, [node] its word."""

    vectors: Array
    word: Array

    @classmethod
    def of(cls, vectors: SynsetVectors, candidates: Candidates) -> "Bag":
        """Each word is the mean of its senses under the prior, and longer the more it tells."""
        lexicon = vectors.lexicon
        entries, word = np.unique(candidates.node_entry, return_inverse=True)
        offsets, senses = gather(lexicon.sense_offsets, entries)
        counts = lexicon.sense_count[senses]
        means = vectors.means(senses, np.exp(log_prior(counts, offsets)), offsets)
        rarity = _COMMON / (_COMMON + row_sums(counts, offsets))
        length = (rarity * _POS_WEIGHTS[lexicon.entry_pos[entries]]).astype(np.float32)
        return cls(normalised(means) * length[:, None], word)

    def sums(self, offsets: Array) -> Array:
        """[group, dimension] the sum over each group of nodes."""
        return group_sums(self.vectors, self.word, np.ones(len(self.word)), offsets)

    def others(self, sums: Array, group: Array) -> tuple[Array, Array]:
        """The sum of a node's group less its own lemma, shorter than 1; and [node] its row."""
        pairs, row, repeats = np.unique(
            group * len(self.vectors) + self.word, return_inverse=True, return_counts=True
        )
        groups, words = np.divmod(pairs, len(self.vectors))
        rest = sums.take(groups, axis=0)
        _subtract(rest, self.vectors, words, repeats.astype(np.float32))
        return normalised(rest, damping=1.0), row


def sentence_queries(bag: Bag, tokens: Tokens, candidates: Candidates) -> tuple[Array, Array]:
    """The other words of each node's sentence, as `Bag.others` gives them."""
    offsets = np.searchsorted(candidates.node_token, tokens.sentence_offsets)
    return bag.others(bag.sums(offsets), tokens.sentence[candidates.node_token])


def document_queries(
    bag: Bag, tokens: Tokens, candidates: Candidates, carried: Array | None = None
) -> tuple[Array, Array, Array]:
    """The other words of each node's document so far, and the sum to carry to the next batch."""
    offsets = np.searchsorted(candidates.node_token, tokens.sentence_offsets[tokens.part_offsets])
    sums = bag.sums(offsets)
    for index, part in enumerate(tokens.parts):
        earlier = sums[index - 1] if index else carried
        if not part.is_first and earlier is not None:
            sums[index] += _CARRIED * earlier
    return *bag.others(sums, tokens.part[candidates.node_token]), sums[-1]


@dataclass(frozen=True, slots=True)
class GlossFit:
    """The score v · M · q, with M in `MATRIX_STEP`s."""

    vectors: SynsetVectors
    matrix: Array

    def score(self, candidates: Candidates, queries: Array, rows: Array) -> Array:
        """[state] given [node] its row of the queries."""
        projected = transformed(rounded(queries), self.matrix.T)
        scores = self.vectors.scores(candidates.state_sense, projected, rows[candidates.state_node])
        return scores * MATRIX_STEP


@kernel
def _subtract(sums: Array, vectors: Array, rows: Array, weights: Array) -> None:
    for i in range(len(rows)):
        row, weight = rows[i], weights[i]
        for k in range(sums.shape[1]):
            sums[i, k] -= vectors[row, k] * weight
