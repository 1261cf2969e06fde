"""Routing a diagram's edges down the margin of a column of nodes, so that few of them cross.

A parent's edges to the rows above it share one trunk, and so do those to the rows below. A trunk
runs in the first lane outside all the shorter trunks that it passes.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bnwsd.explanation import Node


@dataclass(frozen=True, slots=True)
class Route:
    """One edge.

    Attributes:
        parent: The row that it leaves.
        child: The row that it enters.
        relation: Its label.
        lane: How far out it runs, from 0.
        start: Where it leaves the parent's side, from 0 at the top to 1 at the bottom.
        end: Where it meets the child's side, likewise.
    """

    parent: int
    child: int
    relation: str
    lane: int
    start: float
    end: float


def route(nodes: Sequence[Node]) -> list[Route]:
    """A route for every edge."""
    trunks: dict[tuple[int, bool], list[tuple[int, str]]] = defaultdict(list)
    for child, node in enumerate(nodes):
        for parent in node.parents:
            trunks[parent.node, child > parent.node].append((child, parent.relation))
    rows = {trunk: [trunk[0], *(child for child, _ in edges)] for trunk, edges in trunks.items()}

    lanes = {}
    taken = [0] * len(nodes)  # The lanes in use between each row and the next.
    for trunk in sorted(rows, key=lambda trunk: max(rows[trunk]) - min(rows[trunk])):
        top, bottom = min(rows[trunk]), max(rows[trunk])
        lanes[trunk] = max(taken[top:bottom])
        taken[top:bottom] = [lanes[trunk] + 1] * (bottom - top)

    # Down a node's side: lines that turn up, innermost first, then those that turn down, outermost
    # first. In any other order, two of them would cross.
    ends = defaultdict(list)
    for trunk, lane in lanes.items():
        for row in rows[trunk]:
            turns_down = trunk[1] == (row == trunk[0])
            ends[row].append((turns_down, -lane if turns_down else lane, trunk))
    ports = {
        (row, trunk): (place + 0.5) / len(meeting)
        for row, meeting in ends.items()
        for place, (_, _, trunk) in enumerate(sorted(meeting))
    }
    return [
        Route(trunk[0], child, relation, lanes[trunk], ports[trunk[0], trunk], ports[child, trunk])
        for trunk, edges in trunks.items()
        for child, relation in edges
    ]
