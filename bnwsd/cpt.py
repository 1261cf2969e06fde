"""The pairwise terms of the CPTs: P(sense | parent's sense, relation) as a ratio to the prior."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bnwsd.arrays import Array, gather, rows_of, spread
from bnwsd.compiled import kernel
from bnwsd.hashed import HashedTable, hashed
from bnwsd.hierarchy import Hierarchy
from bnwsd.structure import Structure
from bnwsd.vectors import MATRIX_STEP, SynsetVectors, transformed

SMOOTHING = 1.0
"""α: the count at which a level weighs as much as the levels above it."""

_CHILD_SALT, _PARENT_SALT = 200, 300


@dataclass(frozen=True, slots=True)
class Side:
    """The states at one end of every edge: [end] its sense and its edge's relation."""

    senses: Array
    relation: Array


@dataclass(frozen=True, slots=True)
class Pairs:
    """Every pair of a child's state and its parent's, edge by edge, with the child's first.

    Attributes:
        offsets: [edge + 1] cuts the pairs into edges.
        children: The children's states.
        parents: The parents' states.
        child: [pair] index into `children`.
        parent: [pair] index into `parents`.
    """

    offsets: Array
    children: Side
    parents: Side
    child: Array
    parent: Array

    @classmethod
    def of(cls, structure: Structure, state_offsets: Array, senses: Array) -> "Pairs":
        """The pairs of a structure whose nodes have these states."""
        child_offsets, child_states = gather(state_offsets, structure.child)
        parent_offsets, parent_states = gather(state_offsets, structure.parent)
        rows, parent = gather(parent_offsets, rows_of(child_offsets))
        return cls(
            rows[child_offsets],
            Side(senses[child_states], spread(structure.relation, child_offsets)),
            Side(senses[parent_states], spread(structure.relation, parent_offsets)),
            rows_of(rows),
            parent,
        )


@dataclass(frozen=True, slots=True)
class PairCounts:
    """How often classes of senses were seen joined by each relation.

    At each level a pair of classes was seen n times, where independence and the wider levels
    predict e. The level multiplies the ratio by (n + α) / (e + α), so that where little is known
    it backs off: sense pair, sense and hypernym class, supersense pair, and last the prior.

    Attributes:
        hierarchy: The classes of each sense.
        counts: The pairs' counts, and each class's on its own side of each relation.
        totals: [relation] the count of all pairs.
    """

    hierarchy: Hierarchy
    counts: HashedTable
    totals: Array

    def log_ratios(self, pairs: Pairs) -> Array:
        """[pair] log P(child | parent) / P(child), given the relation."""
        children, parents = class_keys(self.hierarchy, pairs)
        totals = np.maximum(self.totals[pairs.children.relation], 1)
        child_shares = [self.counts.get(keys) / totals for keys in children]
        parent_counts = [self.counts.get(keys) for keys in parents]
        # A class that was never seen in this relation is in no pair, and needs no lookup.
        children = [keys * (seen > 0) for keys, seen in zip(children, child_shares, strict=True)]
        parents = [keys * (seen > 0) for keys, seen in zip(parents, parent_counts, strict=True)]
        ratio = np.ones(len(pairs.child))
        for low, high in pair_levels(self.hierarchy):
            seen = self.counts.get_pairs(children[low], pairs.child, parents[high], pairs.parent)
            _refine(ratio, seen, child_shares[low], pairs.child, parent_counts[high], pairs.parent)
        return np.log(ratio)


def pair_levels(hierarchy: Hierarchy) -> tuple[tuple[int, int], ...]:
    """The levels of the child and the parent at which pairs are counted, from the widest."""
    return ((2, 2), (0, 1), (1, 0), (0, 0)) if hierarchy.is_shared else ((0, 0),)


def class_keys(hierarchy: Hierarchy, pairs: Pairs) -> tuple[list[Array], list[Array]]:
    """For children and parents, each level's [end] key. A pair's key is the XOR of its two."""
    children, parents = (
        [hashed(salt, side.relation, c) for salt, c in enumerate(hierarchy.levels(side.senses), at)]
        for at, side in ((_CHILD_SALT, pairs.children), (_PARENT_SALT, pairs.parents))
    )
    return children, parents


@kernel
def _refine(
    ratio: Array, seen: Array, shares: Array, child: Array, counts: Array, parent: Array
) -> None:
    for pair in range(len(ratio)):
        expected = float(shares[child[pair]]) * float(counts[parent[pair]]) * ratio[pair]
        ratio[pair] *= (float(seen[pair]) + SMOOTHING) / (expected + SMOOTHING)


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
        vectors, relation = self.vectors, pairs.children.relation
        order = np.argsort(relation, kind="stable")
        children = vectors.of(pairs.children.senses[order])
        present, starts = np.unique(relation[order], return_index=True)
        projected = np.empty(children.shape, np.int32)
        for index, (start, end) in zip(present, pairwise([*starts, len(order)]), strict=True):
            projected[start:end] = transformed(children[start:end], self.matrices[index])
        rows = np.empty_like(order)
        rows[order] = np.arange(len(order))
        senses = pairs.parents.senses[pairs.parent]
        return vectors.scores(senses, projected, rows[pairs.child]) * MATRIX_STEP
