"""The order in which both engines eliminate nodes, and the cliques that it makes."""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array
from bnwsd.compiled import helper, kernel
from bnwsd.errors import InputError

MAX_CLIQUE = 2**22
"""The most joint states that one elimination step may enumerate."""

TIE = 1e-9
"""Log scores this close are a tie. The earlier state wins it, starting from the last node."""


@dataclass(frozen=True, slots=True)
class Ordering:
    """An elimination order. Step i removes `nodes[i]` and leaves a message over its separator.

    Attributes:
        nodes: [step]
        separator_offsets: [step + 1] cuts `separators` into steps.
        separators: The neighbours that each step's node still has.
        message_sizes: [step] the number of joint states of its separator.
    """

    nodes: Array
    separator_offsets: Array
    separators: Array
    message_sizes: Array


def order_nodes(sizes: Array, edge_child: Array, edge_parent: Array) -> Ordering:
    """Eliminate leaves first, then nodes with two neighbours, and so on.

    This is optimal in width up to treewidth 2, and orders a connected part of the graph in the
    same way whatever else the graph holds. A node with one state couples nothing: it comes last,
    and is in no separator.

    Raises:
        InputError: A clique has more than `MAX_CLIQUE` joint states.
    """
    nodes, offsets = np.full(len(sizes), -1), np.zeros(len(sizes) + 1, np.int64)
    message_sizes = np.ones(len(sizes), np.int64)
    separators = _order(sizes, edge_child, edge_parent, nodes, offsets, message_sizes)
    coupled = np.count_nonzero(sizes > 1)
    if (nodes[:coupled] < 0).any():
        raise InputError(
            f"the network has a clique of more than {MAX_CLIQUE:,} joint states, too many to "
            "solve exactly; give its nodes fewer parents"
        )
    nodes[coupled:] = np.flatnonzero(sizes == 1)
    offsets[coupled + 1 :] = len(separators)
    return Ordering(nodes, offsets, separators, message_sizes)


@kernel
def _order(
    sizes: Array,
    edge_child: Array,
    edge_parent: Array,
    nodes: Array,
    offsets: Array,
    message_sizes: Array,
) -> Array:
    """Fill in the steps of the nodes with several states, and return their separators.

    It stops short at the first clique past the budget.
    """
    count = len(sizes)
    # A node's neighbours are a linked list: links[i] is one of them, and links[i + 1] the next i.
    # Position 0 ends every list.
    head, links = np.zeros(count, np.int64), [0]
    degree, gone = np.zeros(count, np.int64), np.zeros(count, np.int64)
    for edge in range(len(edge_child)):
        if sizes[edge_child[edge]] > 1 and sizes[edge_parent[edge]] > 1:
            _join(int(edge_child[edge]), int(edge_parent[edge]), head, links, degree)

    separators: list[int] = []
    waiting: list[int] = []
    step, limit, coupled = 0, 0, 0
    for node in range(count):
        coupled += sizes[node] > 1
    while step < coupled:
        limit += 1
        for start in range(count):
            waiting.append(start)
            while waiting:
                node = waiting.pop()
                if gone[node] or sizes[node] == 1 or degree[node] > limit:
                    continue
                gone[node] = 1
                link = int(head[node])
                while link > 0:
                    neighbour, link = links[link], links[link + 1]
                    if gone[neighbour]:
                        continue
                    message_sizes[step] *= sizes[neighbour]
                    if message_sizes[step] * sizes[node] > MAX_CLIQUE:
                        return np.array(separators, np.int64)
                    degree[neighbour] -= 1
                    for earlier in range(offsets[step], len(separators)):
                        if not _joined(neighbour, separators[earlier], head, links, degree):
                            _join(neighbour, separators[earlier], head, links, degree)
                    separators.append(neighbour)
                    waiting.append(neighbour)
                nodes[step] = node
                step += 1
                offsets[step] = len(separators)
    return np.array(separators, np.int64)


@helper
def _join(one: int, other: int, head: Array, links: list[int], degree: Array) -> None:
    for node, neighbour in ((one, other), (other, one)):
        links.append(neighbour)
        links.append(int(head[node]))
        head[node] = len(links) - 2
        degree[node] += 1


@helper
def _joined(one: int, other: int, head: Array, links: list[int], degree: Array) -> bool:
    if degree[one] > degree[other]:
        one, other = other, one
    link = int(head[one])
    while link > 0 and links[link] != other:
        link = links[link + 1]
    return link > 0
