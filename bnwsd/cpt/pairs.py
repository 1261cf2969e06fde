"""The pairs of states that the edges of a batch join."""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, gather, offsets_of, rows_of, spread
from bnwsd.structure import Structure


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

    def merged(self, classes: Array, relations: int) -> tuple["Side", Array]:
        """A side with an edge for each relation, and on it one sense of each class that is there.

        Also returns [end] the place of its class on that edge.
        """
        sense = np.full((relations, classes.max(initial=0) + 1), -1)
        cells = self.relation * sense.shape[1] + classes
        sense.put(cells, self.senses)
        present = sense >= 0
        side = Side(offsets_of(present.sum(axis=1)), sense[present], present.nonzero()[0])
        return side, (present.cumsum(axis=1) - 1).take(cells)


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
        return cls.between(children, parents)

    @classmethod
    def between(cls, children: Side, parents: Side) -> "Pairs":
        """The pairs of the two sides of some edges."""
        sizes = np.diff(children.offsets) * np.diff(parents.offsets)
        return cls(offsets_of(sizes), children, parents)

    def __len__(self) -> int:
        return int(self.offsets[-1])

    def ends(self) -> tuple[Array, Array]:
        """[pair] its index into `children`, and into `parents`."""
        rows, parent = gather(self.parents.offsets, rows_of(self.children.offsets))
        return rows_of(rows), parent
