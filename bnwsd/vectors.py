"""Static synset vectors, made from glosses, and the arithmetic on them.

Products are taken in whole numbers, so that they are exact and no sentence's score depends on
what else is in its batch.
"""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array
from bnwsd.compiled import kernel
from bnwsd.lexicon import Lexicon

SCALE = 200.0
"""The length of a unit vector once it is rounded to int8."""

MATRIX_STEP = 1 / 16
"""Matrices between vectors are stored as int8 multiples of this."""


@dataclass(frozen=True, slots=True)
class SynsetVectors:
    """[synset, dimension] int8 vectors of length `SCALE`, looked up by sense."""

    lexicon: Lexicon
    table: Array

    def of(self, senses: Array) -> Array:
        """[sense, dimension] in int8."""
        return self.table.take(self.lexicon.sense_synset[senses], axis=0)

    def means(self, senses: Array, weights: Array, offsets: Array) -> Array:
        """[group, dimension] the weighted sum of the unit vectors of each group's senses."""
        synsets = self.lexicon.sense_synset[senses]
        return group_sums(self.table, synsets, weights / SCALE, offsets)

    def scores(self, senses: Array, queries: Array, rows: Array) -> Array:
        """[i] the vector of senses[i] · queries[rows[i]], for int32 queries in the same scale."""
        products = _dots(self.table, self.lexicon.sense_synset[senses], queries, rows)
        products /= SCALE**2
        return products


def rounded(values: Array, step: float = 1 / SCALE) -> Array:
    """Values as int8 multiples of a step; by default, the step for unit vectors."""
    return np.clip(np.rint(values * (1 / step)), -127, 127).astype(np.int8)


def normalised(vectors: Array, damping: float = 1e-12) -> Array:
    """Rows divided by √(length² + damping)."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + damping)
    scaled: Array = vectors / lengths[:, None]
    return scaled


def transformed(vectors: Array, matrix: Array) -> Array:
    """The product of int8 rows and an int8 matrix, as int32; float32 holds these sums exactly."""
    return (vectors.astype(np.float32) @ matrix.astype(np.float32)).astype(np.int32)


@kernel
def _dots(left: Array, left_rows: Array, right: Array, right_rows: Array) -> Array:
    products = np.empty(len(left_rows))
    for i in range(len(left_rows)):
        a, b, total = left[left_rows[i]], right[right_rows[i]], 0
        for k in range(len(a)):
            total += int(np.int64(a[k]) * np.int64(b[k]))
        products[i] = total
    return products


@kernel
def group_sums(vectors: Array, rows: Array, weights: Array, offsets: Array) -> Array:
    """[group, dimension] the sum of weights[i] · vectors[rows[i]] over each group's i."""
    sums = np.empty((len(offsets) - 1, vectors.shape[1]), np.float32)
    total = np.empty(vectors.shape[1])
    for group in range(len(sums)):
        total[:] = 0
        for i in range(offsets[group], offsets[group + 1]):
            vector, weight = vectors[rows[i]], float(weights[i])
            for k in range(len(total)):
                total[k] += weight * float(vector[k])
        for k in range(len(total)):
            sums[group, k] = total[k]
    return sums
