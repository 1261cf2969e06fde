"""Training the matrices between synset vectors: one a relation, the sentence's, the document's.

A relation's matrix starts as the first-order log ratio of its pairs taken as jointly Gaussian,
Σ_child⁻¹ · Σ_pair · Σ_parent⁻¹, which needs no labels. All are then refined together, so that each
labelled word's neighbours predict its sense, while held near their start.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, log_normalise, row_sums, rows_of, spread
from bnwsd.evidence.glosses import Bag, document_queries, sentence_queries
from bnwsd.model import DOCUMENT_MATRIX, SENTENCE_MATRIX
from bnwsd.structure import RELATIONS
from bnwsd.training.labelled import Labelled
from bnwsd.training.pairs import likely_pairs
from bnwsd.vectors import MATRIX_STEP, SCALE, SynsetVectors, as_queries, group_sums, rounded

EPOCHS = 4
STEPS_AN_EPOCH = 28
RATE = 0.1
PULL = 2.0
"""λ in the penalty λ/2 · |M - start|²."""

_RIDGE, _PSEUDO_PAIRS, _START_SCALE = 0.004, 300, 0.3
_SENTENCE_START, _DOCUMENT_START = 3.2, 2.2
_PRECISION = 5  # Queries are rounded to this many steps for each of a vector's.


@dataclass(frozen=True, slots=True)
class _Neighbours:
    """The vectors that one matrix multiplies, for some of a batch's problems."""

    matrix: int
    as_parent: bool
    problems: Array
    vectors: Array


def train_matrices(batches: Sequence[Labelled], vectors: SynsetVectors, seed: int) -> Array:
    """[matrix, dimension, dimension] in `MATRIX_STEP`s, by Adam with one scale a matrix."""
    identity = np.eye(vectors.table.shape[1])
    start = np.array(
        [
            *_gaussian_ratios(batches, vectors),
            _SENTENCE_START * identity,
            _DOCUMENT_START * identity,
        ],
        np.float32,
    )
    lessons = [_Lesson(batch, vectors) for batch in batches if batch.gold.any()]
    random = np.random.default_rng(seed)
    steps = min(STEPS_AN_EPOCH, len(lessons))
    shuffles = (random.permutation(len(lessons)) for _ in range(EPOCHS))
    order = [chosen for shuffle in shuffles for chosen in np.array_split(shuffle, steps)]
    matrices, momentum, square = start.copy(), np.zeros_like(start), np.zeros_like(start[:, :1, :1])
    for step, chosen in enumerate(order, 1):
        gradient = PULL / steps * (matrices - start)
        for index in chosen:
            lessons[index].add_gradient(matrices, gradient)
        momentum += 0.2 * (gradient - momentum)
        square += 0.05 * ((gradient**2).mean(axis=(1, 2), keepdims=True) - square)
        rate = RATE * (1 - step / len(order))
        matrices -= rate * momentum / np.sqrt(square / (1 - 0.95**step) + 1e-9)
    return rounded(matrices, MATRIX_STEP)


def _gaussian_ratios(batches: Sequence[Labelled], vectors: SynsetVectors) -> list[Array]:
    columns = [
        (p.children.relation[child], p.children.senses[child], p.parents.senses[parent], weights)
        for p, weights in map(likely_pairs, batches)
        for child, parent in [p.ends()]
    ]
    relations, children, parents, weights = map(np.concatenate, zip(*columns, strict=True))
    ridge = _RIDGE * np.eye(vectors.table.shape[1])
    matrices = []
    for relation in range(len(RELATIONS)):
        own = relations == relation
        weight = weights[own, None].astype(np.float32)
        total = max(float(weight.sum()), 1.0)
        x, y = (vectors.of(senses[own]) / np.float32(SCALE) for senses in (children, parents))
        x, y = (z - (z * weight).sum(axis=0) / total for z in (x, y))
        left, right = (np.linalg.inv((z * weight).T @ z / total + ridge) for z in (x, y))
        matrices.append(
            _START_SCALE * left @ ((x * weight).T @ y / (total + _PSEUDO_PAIRS)) @ right
        )
    return matrices


class _Lesson:
    """A batch's labelled words, each with its neighbours' vectors."""

    def __init__(self, batch: Labelled, vectors: SynsetVectors) -> None:
        tokens, candidates, structure = batch.tokens, batch.candidates, batch.structure
        self._vectors = vectors
        self._offsets, states = batch.choices()
        self._senses = candidates.state_sense[states]
        self._base, self._gold = batch.base[states], batch.gold[states]
        nodes = candidates.state_node[states[self._offsets[:-1]]]
        everything = np.arange(len(nodes))
        problem = np.full(len(candidates), -1)
        problem[nodes] = everything

        bag = Bag.of(vectors, candidates)
        queries, rows = sentence_queries(bag, tokens, candidates)
        self._neighbours = [_Neighbours(SENTENCE_MATRIX, False, everything, queries[rows[nodes]])]
        if batch.is_running_text:
            queries, rows, _ = document_queries(bag, tokens, candidates)
            around = _Neighbours(DOCUMENT_MATRIX, False, everything, queries[rows[nodes]])
            self._neighbours.append(around)
        means = vectors.means(batch.senses, batch.beliefs, candidates.state_offsets)
        ends = ((structure.child, structure.parent), (structure.parent, structure.child))
        for as_parent, (own, other) in zip((False, True), ends, strict=True):
            for relation in np.unique(structure.relation).tolist():
                edges = np.flatnonzero((structure.relation == relation) & (problem[own] >= 0))
                edges = edges[np.argsort(problem[own[edges]], kind="stable")]
                problems, starts = np.unique(problem[own[edges]], return_index=True)
                offsets = np.append(starts, len(edges))
                sums = group_sums(means, other[edges], np.ones(len(edges)), offsets)
                self._neighbours.append(_Neighbours(relation, as_parent, problems, sums))

    def add_gradient(self, matrices: Array, gradient: Array) -> None:
        """Add the gradient of -Σ log P(right senses | neighbours)."""
        offsets = self._offsets
        queries = np.zeros((len(offsets) - 1, matrices.shape[1]), np.float32)
        for group in self._neighbours:
            matrix = matrices[group.matrix]
            queries[group.problems] += group.vectors @ (matrix if group.as_parent else matrix.T)
        whole = as_queries(queries * (SCALE * _PRECISION))
        scores = self._vectors.scores(self._senses, whole, rows_of(offsets)) / _PRECISION
        belief = np.exp(log_normalise(self._base + scores, offsets)) + 1e-300
        right = belief * self._gold
        errors = belief - right / spread(row_sums(right, offsets), offsets)
        pulls = self._vectors.means(self._senses, errors, offsets)
        for group in self._neighbours:
            outer = pulls[group.problems].T @ group.vectors
            gradient[group.matrix] += outer.T if group.as_parent else outer
