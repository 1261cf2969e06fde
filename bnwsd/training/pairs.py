"""Counting the pairs of senses that each relation joins."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bnwsd.arrays import Array, offsets_of
from bnwsd.cpt.counts import class_keys, pair_levels
from bnwsd.cpt.pairs import Pairs
from bnwsd.hashed import HashedTable
from bnwsd.hierarchy import Hierarchy
from bnwsd.structure import RELATIONS
from bnwsd.training.labelled import Labelled

LIKELY = 0.3
"""An unlabelled word counts for each sense that is at least this probable, by that probability."""
NEGLIGIBLE = 2.0
"""Counts up to this are not stored: they add no accuracy, and a small table stays in the cache."""
_STEP = 8
"""Counts are rounded to this fraction, which makes the file compress well."""


def count_pairs(
    batches: Sequence[Labelled], hierarchy: Hierarchy, negligible: float = NEGLIGIBLE
) -> tuple[HashedTable, Array]:
    """The counts and the [relation] totals of `PairCounts`."""
    keys, counts, totals = [], [], np.zeros(len(RELATIONS))
    for batch in batches:
        pairs, weight = likely_pairs(batch)
        children, parents = class_keys(hierarchy, pairs, pair_levels(hierarchy))
        child, parent = pairs.ends()
        found = [keys[child] for keys in children.values()]
        found += [keys[parent] for keys in parents.values()]
        found += [
            children[low][child] ^ parents[high][parent] for low, high in pair_levels(hierarchy)
        ]
        table = HashedTable.build(np.concatenate(found), np.tile(weight, len(found)))
        keys.append(table.keys)
        counts.append(table.values)
        totals += np.bincount(pairs.children.relation[child], weight, len(RELATIONS))
    table = HashedTable.build(np.concatenate(keys), np.concatenate(counts))
    values = (np.rint(table.values * _STEP) / _STEP).astype(np.float32)
    return replace(table, values=values).subset(values > negligible), totals


def likely_pairs(batch: Labelled) -> tuple[Pairs, Array]:
    """The pairs of labelled or likely senses, and [pair] how much each counts."""
    likely = batch.beliefs >= LIKELY
    offsets = offsets_of(likely)[batch.candidates.state_offsets]
    beliefs = Pairs.of(batch.structure, offsets, batch.beliefs[likely])
    child, parent = beliefs.ends()
    weight = beliefs.children.senses[child] * beliefs.parents.senses[parent]
    return Pairs.of(batch.structure, offsets, batch.senses[likely]), weight
