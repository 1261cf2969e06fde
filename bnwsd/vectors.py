"""Static synset vectors, made from glosses, and the arithmetic on them.

Products are taken in whole numbers, so that they are exact and no sentence's score depends on
what else is in its batch.
"""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array
from bnwsd.compiled import kernel, loop_for, unsigned
from bnwsd.lexicon import Lexicon

DIMENSIONS = 128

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
        """[i] the vector of senses[i] · queries[rows[i]], for int16 queries in the same scale."""
        return _dots(self.table, self.lexicon.sense_synset[senses], queries, rows)


def rounded(values: Array, step: float = 1 / SCALE) -> Array:
    """Values as int8 multiples of a step; by default, the step for unit vectors."""
    steps = values * (1 / step)
    return np.rint(steps, out=steps).clip(-127, 127, out=steps).astype(np.int8)


def normalised(vectors: Array, damping: float = 1e-12) -> Array:
    """Rows divided by √(length² + damping)."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + damping)
    scaled: Array = vectors / lengths[:, None]
    return scaled


def as_queries(values: Array) -> Array:
    """Whole numbers as int16, whose limit is 160 unit vectors along one axis. Uses up `values`."""
    return values.clip(-(2**15), 2**15 - 1, out=values).astype(np.int16)


def transformed(vectors: Array, matrix: Array) -> Array:
    """The product of int8 rows and an int8 matrix, `as_queries`; float32 holds its sums exactly."""
    return as_queries(vectors.astype(np.float32) @ matrix.astype(np.float32))


def _dot(table: Array, row: int, queries: Array, query: int) -> int:
    return int(table[row].astype(np.int32) @ queries[query])


@loop_for(_dot)
def _narrow_dot(table: Array, row: int, queries: Array, query: int) -> np.int32:
    total, left, right = np.int32(0), unsigned(row), unsigned(query)
    for k in range(table.shape[1]):
        total = np.int32(total + np.int32(table[left, k]) * np.int32(queries[right, k]))
    return total


@kernel
def _dots(table: Array, synsets: Array, queries: Array, rows: Array) -> Array:
    products = np.empty(len(synsets))
    for i in range(len(synsets)):
        products[i] = _dot(table, synsets[i], queries, rows[i]) / SCALE**2
    return products


@kernel
def edge_products(
    table: Array,
    synsets: Array,
    starts: Array,
    queries: Array,
    rows: Array,
    offsets: Array,
    pair_offsets: Array,
    transposed: Array,
) -> Array:
    """[pair] for each edge, the [query, synset] table of products, or its transpose.

    An edge's synsets begin at its `starts`, and `offsets` cuts its `rows` of the queries.
    """
    products = np.empty(pair_offsets[-1])
    for edge in range(len(starts)):
        height = offsets[edge + 1] - offsets[edge]
        width = (pair_offsets[edge + 1] - pair_offsets[edge]) // height
        down, across = (1, height) if transposed[edge] else (width, 1)
        for a in range(height):
            row, pair = rows[offsets[edge] + a], pair_offsets[edge] + a * down
            for b in range(width):
                product = _dot(table, synsets[unsigned(starts[edge] + b)], queries, row)
                products[unsigned(pair + b * across)] = product / SCALE**2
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
