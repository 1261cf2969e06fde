"""The ratio of a pair of senses, from the vectors of their glosses."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bnwsd.arrays import Array, runs, spread
from bnwsd.cpt.pairs import Pairs
from bnwsd.vectors import MATRIX_STEP, SynsetVectors, edge_products, transformed


@dataclass(frozen=True, slots=True)
class PairAffinities:
    """The same counts smoothed through the glosses, so that a pair never seen has a ratio too.

    Attributes:
        vectors: The synsets' vectors.
        matrices: [relation, dimension, dimension] M, in `MATRIX_STEP`s; the log ratio is
            child · M · parent.
    """

    vectors: SynsetVectors
    matrices: Array

    def log_ratios(self, pairs: Pairs) -> Array:
        """[pair] log P(child | parent) / P(child), given the relation."""
        children, parents, table = pairs.children, pairs.parents, self.vectors.table
        senses = np.concatenate([children.senses, parents.senses])
        synsets = self.vectors.lexicon.sense_synset[senses]
        starts = np.array([children.offsets[:-1], parents.offsets[:-1] + len(children.senses)])
        sizes = np.array([np.diff(children.offsets), np.diff(parents.offsets)])
        # M is applied to the side of an edge that has fewer states, and to each synset once.
        by_parent = sizes[1] < sizes[0]
        near, far = np.where(by_parent, starts[::-1], starts)
        offsets, ends = runs(near, sizes.min(axis=0))
        ways = spread(2 * children.relation[starts[0]] + by_parent, offsets)
        distinct, rows = np.unique(ways * len(table) + synsets[ends], return_inverse=True)
        projected = self._projected(*np.divmod(distinct, len(table)))
        products = edge_products(
            table, synsets, far, projected, rows, offsets, pairs.offsets, by_parent
        )
        products *= MATRIX_STEP
        return products

    def _projected(self, ways: Array, synsets: Array) -> Array:
        """[i, dimension] v · M under the sorted way 2 · relation, and M · v under the next."""
        table = self.vectors.table
        projected = np.empty((len(synsets), table.shape[1]), np.int16)
        bounds = np.searchsorted(ways, np.arange(2 * len(self.matrices) + 1)).tolist()
        for way, (low, high) in enumerate(pairwise(bounds)):
            if low < high:
                matrix, vectors = self.matrices[way // 2], table.take(synsets[low:high], axis=0)
                projected[low:high] = transformed(vectors, matrix.T if way % 2 else matrix)
        return projected
