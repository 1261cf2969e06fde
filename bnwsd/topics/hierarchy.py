"""The hierarchy that the walks descend, unfolded into the tree of its paths."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from bnwsd.arrays import Array, gather, offsets_of, rows_of, spread
from bnwsd.lexicon import Lexicon


@dataclass(frozen=True)
class Hierarchy:
    """A rooted acyclic graph whose first `leaves` nodes are senses, and every path from its root.

    A synset with several parents ends several paths, which share the edges below it. Path 0 is
    the root alone, and each other path is an earlier one with one more edge.

    Attributes:
        leaves: How many nodes are senses.
        edge_source: [edge] the node that it leaves.
        path_parent: [path] the path less its last edge; -1 for path 0.
        path_edge: [path] its last edge; -1 for path 0.
        path_node: [path] the node that it ends at.
        level_offsets: [length + 1] cuts the paths by length.
        first_step_observed: Whether walks start at the root's children. Were the part of speech
            drawn like any other step, topics would drift into word classes.
    """

    leaves: int
    edge_source: Array
    path_parent: Array
    path_edge: Array
    path_node: Array
    level_offsets: Array
    first_step_observed: bool = False

    @classmethod
    def unfold(cls, source: Array, target: Array, root: int, leaves: int) -> "Hierarchy":
        """The hierarchy with these edges. The root is the last node."""
        by_source = np.argsort(source, kind="stable")
        offsets = offsets_of(np.bincount(source, minlength=root + 1))
        parents, edges, nodes = [np.array([-1])], [np.array([-1])], [np.array([root])]
        first = 0
        while len(nodes[-1]):
            children, index = gather(offsets, nodes[-1])
            parents.append(first + rows_of(children))
            first += len(nodes[-1])
            edges.append(by_source[index])
            nodes.append(target[edges[-1]])
        levels = offsets_of([len(level) for level in nodes[:-1]])
        parent, edge, node = map(np.concatenate, (parents, edges, nodes))
        return cls(leaves, source, parent, edge, node, levels)

    @classmethod
    def of(cls, lexicon: Lexicon, pos: int) -> "Hierarchy":
        """The first `pos` parts of speech, each with a node above its synsets without hypernyms."""
        synsets = int(np.count_nonzero(lexicon.synset_pos < pos))
        leaves = int(lexicon.sense_offsets[np.count_nonzero(lexicon.entry_pos < pos)])
        offsets, hypernyms = lexicon.relatives("hypernym", "instance hypernym")
        offsets = offsets[: synsets + 1]
        tops = np.flatnonzero(offsets[1:] == offsets[:-1])
        starts, root = leaves + synsets + np.arange(pos), leaves + synsets + pos
        edges = (
            (leaves + lexicon.sense_synset[:leaves], np.arange(leaves)),
            (leaves + hypernyms[: offsets[-1]], leaves + rows_of(offsets)),
            (starts[lexicon.synset_pos[tops]], leaves + tops),
            (np.full(pos, root), starts),
        )
        source, target = np.concatenate(edges, axis=1)
        return replace(cls.unfold(source, target, root, leaves), first_step_observed=True)

    @classmethod
    def flat(cls, leaves: int) -> "Hierarchy":
        """Leaves directly under the root, on which LDAWN is plain LDA."""
        return cls.unfold(np.full(leaves, leaves), np.arange(leaves), leaves, leaves)

    @cached_property
    def levels(self) -> list[slice]:
        """The paths of each length from 1."""
        return [slice(*bounds) for bounds in pairwise(self.level_offsets[1:].tolist())]

    @cached_property
    def _leaf_paths(self) -> tuple[Array, Array]:
        ends = np.flatnonzero(self.path_node < self.leaves)
        leaf = self.path_node[ends]
        offsets = offsets_of(np.bincount(leaf, minlength=self.leaves))
        return offsets, ends[np.argsort(leaf, kind="stable")]

    def paths_to(self, leaves: Array) -> tuple[Array, Array]:
        """The paths that end at each of these leaves, shortest first: offsets, and paths."""
        offsets, paths = self._leaf_paths
        selected, index = gather(offsets, leaves)
        return selected, paths[index]

    def sum_up(self, paths: Array, weights: Array) -> Array:
        """[path] the total weight of those of `paths` that start with it."""
        mass = np.zeros(len(self.path_node))
        mass[paths] = weights
        for level in reversed(self.levels):
            np.add.at(mass, self.path_parent[level], mass[level].copy())
        return mass

    def transitions(self, frequency: Array) -> Array:
        """[edge] the prior's mean α: the share of a node's frequency that lies below the edge.

        A leaf has `frequency[leaf]`, and any other node the sum of its children's.
        """
        offsets, paths = self._leaf_paths
        mass = self.sum_up(paths, spread(frequency, offsets))
        alpha = np.zeros(len(self.edge_source))
        used = 1 + np.flatnonzero(mass[1:])
        alpha[self.path_edge[used]] = mass[used] / mass[self.path_parent[used]]
        if self.first_step_observed:
            alpha[self.path_edge[self.levels[0]]] = 1
        return alpha
