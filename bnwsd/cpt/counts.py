"""The pairwise terms of the CPTs: P(sense | parent's sense, relation) as a ratio to the prior."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from bnwsd.arrays import Array, gather, offsets_of, rows_of, runs, spread
from bnwsd.compiled import kernel, unsigned
from bnwsd.hashed import HashedTable, hashed
from bnwsd.hierarchy import Hierarchy
from bnwsd.structure import Structure
from bnwsd.vectors import MATRIX_STEP, SynsetVectors, edge_products, transformed

SMOOTHING = 1.0
"""α: the count at which a level weighs as much as the levels above it."""

_CHILD_SALT, _PARENT_SALT = 200, 300


@dataclass(frozen=True, slots=True)
class Side:
    """The states at one end of every edge.

    Attributes:
        offsets: [edge + 1] cuts the ends into edges.
        senses: [end] its sense.
        relation: [end] its edge's relation.
    """

    offsets: Array
    senses: Array
    relation: Array

    @classmethod
    def of(cls, nodes: Array, relation: Array, state_offsets: Array, senses: Array) -> "Side":
        """The side on which the edges have these nodes."""
        offsets, states = gather(state_offsets, nodes)
        return cls(offsets, senses[states], spread(relation, offsets))


@dataclass(frozen=True, slots=True)
class Pairs:
    """Every pair of a child's state and its parent's, edge by edge, with the child's first.

    Attributes:
        offsets: [edge + 1] cuts the pairs into edges.
        children: The children's states.
        parents: The parents' states.
    """

    offsets: Array
    children: Side
    parents: Side

    @classmethod
    def of(cls, structure: Structure, state_offsets: Array, senses: Array) -> "Pairs":
        """The pairs of a structure whose nodes have these states."""
        children, parents = (
            Side.of(nodes, structure.relation, state_offsets, senses)
            for nodes in (structure.child, structure.parent)
        )
        sizes = np.diff(children.offsets) * np.diff(parents.offsets)
        return cls(offsets_of(sizes), children, parents)

    def __len__(self) -> int:
        return int(self.offsets[-1])

    def ends(self) -> tuple[Array, Array]:
        """[pair] its index into `children`, and into `parents`."""
        rows, parent = gather(self.parents.offsets, rows_of(self.children.offsets))
        return rows_of(rows), parent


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
        shares = [self.counts.get(keys) / totals for keys in children]
        counts = [self.counts.get(keys) for keys in parents]
        # A class that was never seen in this relation is in no pair, and needs no lookup.
        children = [keys * (seen > 0) for keys, seen in zip(children, shares, strict=True)]
        parents = [keys * (seen > 0) for keys, seen in zip(parents, counts, strict=True)]
        left, right, inverse = pairs.children.offsets, pairs.parents.offsets, np.ones(len(pairs))
        for low, high in pair_levels(self.hierarchy):
            found = self.counts.find_pairs(children[low], left, parents[high], right, len(pairs))
            _refine(inverse, shares[low], left, counts[high], right, *found)
        logs: Array = np.log(inverse, out=inverse)
        return np.negative(logs, out=logs)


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
    inverse: Array,
    shares: Array,
    child_offsets: Array,
    counts: Array,
    parent_offsets: Array,
    places: Array,
    seen: Array,
) -> None:
    """Apply a level to 1 / ratio, which becomes (1 / ratio + share · count / α) · α / (n + α)."""
    pair = 0
    for edge in range(len(child_offsets) - 1):
        first, size = parent_offsets[edge], parent_offsets[edge + 1] - parent_offsets[edge]
        for child in range(child_offsets[edge], child_offsets[edge + 1]):
            share = shares[unsigned(child)] / SMOOTHING
            if share > 0:
                for parent in range(size):
                    inverse[unsigned(pair + parent)] += share * counts[unsigned(first + parent)]
            pair += size
    for i in range(len(places)):
        inverse[unsigned(places[i])] *= SMOOTHING / (seen[i] + SMOOTHING)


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
