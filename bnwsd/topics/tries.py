"""Each word's paths as a trie, so that a prefix which its senses share is multiplied out once."""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, offsets_of, rows_of
from bnwsd.topics.hierarchy import Hierarchy


@dataclass(frozen=True, slots=True)
class Tries:
    """The part of a hierarchy that some words reach, less the edges that leave no choice.

    A word's steps are numbered from 0, which is the root, and each comes after its parent.

    Attributes:
        word_offsets: [word + 1] cuts the steps into words.
        word_ends: [word] the number from which its steps end at leaves.
        step_parent: [step] the number of the step before it.
        step_edge: [step] its edge, as an index into `edges`.
        step_fork: [step] the node that its edge leaves, as an index into `forks`.
        step_path: [step] the hierarchy's path that it completes.
        edges: The hierarchy's edges that the steps take.
        forks: The hierarchy's nodes that they leave.
    """

    word_offsets: Array
    word_ends: Array
    step_parent: Array
    step_edge: Array
    step_fork: Array
    step_path: Array
    edges: Array
    forks: Array


def build_tries(hierarchy: Hierarchy, alpha: Array, first: Array, stop: Array) -> Tries:
    """The tries of words whose leaves are `first[word]:stop[word]`, under the prior `alpha`."""
    paths = len(hierarchy.path_node)
    is_leaf = hierarchy.path_node < hierarchy.leaves
    # A walk takes an only child with probability 1 whatever the counts, so that step is skipped.
    is_step = is_leaf | (alpha[hierarchy.path_edge] < 1)
    previous = np.zeros(paths, np.int64)
    for level in hierarchy.levels:
        parent = hierarchy.path_parent[level]
        previous[level] = np.where(is_step[parent], parent, previous[parent])

    leaf_offsets = offsets_of(stop - first)
    leaf_word = rows_of(leaf_offsets)
    offsets, path = hierarchy.paths_to(
        np.arange(len(leaf_word)) + (stop - leaf_offsets[1:])[leaf_word]
    )
    word = leaf_word[rows_of(offsets)]

    def key(word: Array, path: Array) -> Array:
        """Sorts steps by word, then leaves last, then parents before children."""
        return np.asarray((2 * word + is_leaf[path]) * paths + path)

    found = []
    while len(path):
        found.append(key(word, path))
        word, path = word[path > 0], previous[path[path > 0]]
    keys = np.unique(np.concatenate(found))
    word, path = keys // (2 * paths), keys % paths
    bounds = np.searchsorted(keys, np.arange(2 * len(first) + 1) * paths)
    parent = np.searchsorted(keys, key(word, previous[path])) - bounds[2 * word]
    edges, step_edge = np.unique(hierarchy.path_edge[path], return_inverse=True)
    forks, edge_fork = np.unique(hierarchy.edge_source[edges], return_inverse=True)
    return Tries(
        word_offsets=bounds[::2].copy(),
        word_ends=bounds[1::2] - bounds[:-1:2],
        step_parent=parent.astype(np.uint64),
        step_edge=step_edge.astype(np.uint32),
        step_fork=edge_fork[step_edge].astype(np.uint32),
        step_path=path,
        edges=edges,
        forks=forks,
    )
