"""Training the weights of the context cues: logistic regression on top of the prior."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bnwsd.arrays import Array, gather, offsets_of, rows_of
from bnwsd.compiled import kernel
from bnwsd.evidence.context import WEIGHT_STEP, node_cues
from bnwsd.hashed import HashedTable
from bnwsd.hierarchy import Hierarchy
from bnwsd.training.labelled import Labelled
from bnwsd.vectors import rounded

EPOCHS = 3
RATE = 0.025
SMALLEST = 4
"""A weight of fewer steps than this is not stored."""


def train_context(
    batches: Sequence[Labelled],
    hierarchy: Hierarchy,
    seed: int,
    rate: float = RATE,
    epochs: int = EPOCHS,
) -> HashedTable:
    """A weight for each pair of a cue and a class that some right sense shows, by AdaGrad."""
    problems = [_Problems(batch, hierarchy) for batch in batches if batch.gold.any()]
    keys = np.concatenate([p.keys(np.flatnonzero(p.gold))[1] for p in problems])
    table = HashedTable.build(keys, np.zeros(len(keys), np.float32))
    lengths, features = [], []
    for p in problems:
        offsets, keys = p.keys(np.arange(len(p.gold)))
        positions = table.positions(keys)
        lengths.append(np.diff(offsets_of(positions >= 0)[offsets]))
        features.append(positions[positions >= 0])
    design = (
        offsets_of(np.concatenate([np.diff(p.offsets) for p in problems])),
        offsets_of(np.concatenate(lengths)),
        np.concatenate(features),
        np.concatenate([p.base for p in problems]),
        np.concatenate([p.gold for p in problems]),
    )
    weights, squares = np.zeros(len(table.keys)), np.ones(len(table.keys))
    random = np.random.default_rng(seed)
    for _ in range(epochs):
        _descend(random.permutation(len(design[0]) - 1), *design, weights, squares, rate)
    steps = rounded(weights, WEIGHT_STEP)
    return replace(table, values=steps).subset(np.abs(steps) >= SMALLEST)


class _Problems:
    """The labelled nodes of a batch that have a choice to make."""

    def __init__(self, batch: Labelled, hierarchy: Hierarchy) -> None:
        candidates = batch.candidates
        self.offsets, states = batch.choices()
        self.gold, self.base = batch.gold[states], batch.base[states]
        self._nodes = candidates.state_node[states]
        self._classes = hierarchy.class_hashes(candidates.state_sense[states])
        self._cue_offsets, self._cues = node_cues(batch.tokens, candidates)

    def keys(self, states: Array) -> tuple[Array, Array]:
        """The keys that score each of some states, with the offsets that cut them."""
        offsets, cues = gather(self._cue_offsets, self._nodes[states])
        keys = self._classes[states][rows_of(offsets)] ^ self._cues[cues, None]
        return offsets * keys.shape[1], keys.ravel()


@kernel
def _descend(
    order: Array,
    state_offsets: Array,
    feature_offsets: Array,
    features: Array,
    base: Array,
    gold: Array,
    weights: Array,
    squares: Array,
    rate: float,
) -> None:
    """One pass down -log Σ_right softmax(base + Σ weights)."""
    for problem in order:
        first, end = state_offsets[problem], state_offsets[problem + 1]
        scores = base[first:end].copy()
        for state in range(first, end):
            for feature in features[feature_offsets[state] : feature_offsets[state + 1]]:
                scores[state - first] += weights[feature]
        belief = np.exp(scores - scores.max()) + 1e-300
        right = belief * gold[first:end]
        errors = belief / belief.sum() - right / right.sum()
        for state in range(first, end):
            error = errors[state - first]
            for feature in features[feature_offsets[state] : feature_offsets[state + 1]]:
                squares[feature] += error * error
                weights[feature] -= rate * error / math.sqrt(squares[feature])
