"""The ratio of a pair of senses, from counts that back off through their classes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array
from bnwsd.compiled import kernel, unsigned
from bnwsd.cpt.pairs import Pairs
from bnwsd.hashed import HashedTable, hashed
from bnwsd.hierarchy import Hierarchy

SMOOTHING = 1.0
"""α: the count at which a level weighs as much as the levels above it."""

Level = tuple[int, int]
"""The levels in the hierarchy of a child and of its parent."""

_CHILD_SALT, _PARENT_SALT = 200, 300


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
        levels = pair_levels(self.hierarchy)
        if self.hierarchy.is_shared:
            inverse = self._refined(self._by_supersenses(pairs, levels[0]), pairs, levels[1:])
        else:
            inverse = self._refined(np.ones(len(pairs)), pairs, levels)
        logs: Array = np.log(inverse, out=inverse)
        return np.negative(logs, out=logs)

    def _by_supersenses(self, pairs: Pairs, level: Level) -> Array:
        """[pair] 1 / ratio at the widest level, whose few pairs are each worked out once."""
        (children, child), (parents, parent) = (
            side.merged(self.hierarchy.level(side.senses, at), len(self.totals))
            for side, at in zip((pairs.children, pairs.parents), level, strict=True)
        )
        merged, relation = Pairs.between(children, parents), pairs.children.relation
        inverse = self._refined(np.ones(len(merged)), merged, [level])
        rows = merged.offsets[relation] + child * np.diff(parents.offsets)[relation]
        return _picked(
            inverse, rows, pairs.children.offsets, parent, pairs.parents.offsets, len(pairs)
        )

    def _refined(self, inverse: Array, pairs: Pairs, levels: Sequence[Level]) -> Array:
        """[pair] 1 / ratio, changed in place by each of some levels."""
        children, parents = class_keys(self.hierarchy, pairs, levels)
        totals = np.maximum(self.totals, 1)[pairs.children.relation]
        shares = {at: self.counts.get(keys) / totals for at, keys in children.items()}
        counts = {at: self.counts.get(keys) for at, keys in parents.items()}
        # A class that was never seen in this relation is in no pair, and needs no lookup.
        children = {at: keys * (shares[at] > 0) for at, keys in children.items()}
        parents = {at: keys * (counts[at] > 0) for at, keys in parents.items()}
        left, right = pairs.children.offsets, pairs.parents.offsets
        for low, high in levels:
            found = self.counts.find_pairs(children[low], left, parents[high], right, len(pairs))
            _refine(inverse, shares[low], left, counts[high], right, *found)
        return inverse


def pair_levels(hierarchy: Hierarchy) -> tuple[Level, ...]:
    """The levels at which pairs are counted, from the widest."""
    return ((2, 2), (0, 1), (1, 0), (0, 0)) if hierarchy.is_shared else ((0, 0),)


def class_keys(
    hierarchy: Hierarchy, pairs: Pairs, levels: Sequence[Level]
) -> tuple[dict[int, Array], dict[int, Array]]:
    """For children and parents, [end] its key at each level. A pair's is the XOR of its two."""
    sides = ((_CHILD_SALT, pairs.children), (_PARENT_SALT, pairs.parents))
    children, parents = (
        {at: hashed(salt + at, side.relation, hierarchy.level(side.senses, at)) for at in set(used)}
        for (salt, side), used in zip(sides, zip(*levels, strict=True), strict=True)
    )
    return children, parents


@kernel
def _picked(
    values: Array,
    rows: Array,
    child_offsets: Array,
    columns: Array,
    parent_offsets: Array,
    pairs: int,
) -> Array:
    """[pair] the value at its child's row plus its parent's column."""
    picked, pair = np.empty(pairs), 0
    for edge in range(len(child_offsets) - 1):
        for child in range(child_offsets[edge], child_offsets[edge + 1]):
            row = rows[unsigned(child)]
            for parent in range(parent_offsets[edge], parent_offsets[edge + 1]):
                picked[unsigned(pair)] = values[unsigned(row + columns[unsigned(parent)])]
                pair += 1
    return picked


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
