"""The layout of an elimination: all that depends on a network's edges, and not on its evidence."""

from typing import NamedTuple

import numpy as np

from bnwsd.arrays import Array, offsets_of
from bnwsd.inference.network import Network
from bnwsd.inference.ordering import order_nodes

_MODERATE = 20.0
"""Log ratios up to this size are multiplied out: no clique has enough edges to underflow."""


class Plan(NamedTuple):
    """Where each step of the elimination finds its terms and leaves its results.

    The factors are the edges, then each step's message. A factor's values are row-major over its
    members. A message on a single node is not a factor: it joins that node's unary terms.

    Attributes:
        nodes: [step]
        state_offsets: [node + 1]
        member_offsets: [factor + 1] cuts `members` into factors.
        members: Each edge's child and parent, then each step's separator.
        pair_offsets: [edge + 1]
        message_offsets: [step + 1]
        table_offsets: [step + 1]
        bucket_offsets: [2 · step + 1] cuts `buckets` into halves of steps.
        buckets: The factors that a step adds as logarithms, then the edges that it multiplies.
        distinct_rows: [step] how many rows of its table differ before it multiplies: one, or all.
        ratios: [pair] the exponentials of those edges' log ratios.
    """

    nodes: Array
    state_offsets: Array
    member_offsets: Array
    members: Array
    pair_offsets: Array
    message_offsets: Array
    table_offsets: Array
    bucket_offsets: Array
    buckets: Array
    distinct_rows: Array
    ratios: Array


def make_plan(network: Network) -> Plan:
    """The plan for this network, and for any other with the same states and edges.

    Raises:
        InputError: The network is too densely connected.
    """
    sizes = np.diff(network.state_offsets)
    ordering = order_nodes(sizes, network.edge_child, network.edge_parent)
    edges = len(network.edge_child)
    member_offsets = np.concatenate([2 * np.arange(edges), 2 * edges + ordering.separator_offsets])
    ends = np.column_stack([network.edge_child, network.edge_parent])
    members = np.concatenate([ends.ravel(), ordering.separators])

    # A node with one state may bring a step any number of edges, so its edges stay logarithms.
    couples = np.ones(len(member_offsets) - 1, bool)
    couples[:edges] = (sizes[network.edge_child] > 1) & (sizes[network.edge_parent] > 1)
    is_multiplied = couples & (np.arange(len(couples)) < edges)
    log_ratio = network.log_ratio
    if not (log_ratio.min(initial=0) >= -_MODERATE and log_ratio.max(initial=0) <= _MODERATE):
        largest = np.maximum.reduceat(np.abs(log_ratio), network.pair_offsets[:-1])
        is_multiplied[:edges] &= largest <= _MODERATE
        log_ratio = log_ratio.clip(-_MODERATE, _MODERATE)

    # A factor is consumed by the first of its members to go.
    step_of = np.empty(len(sizes), np.int64)
    step_of[ordering.nodes] = np.arange(len(sizes))
    widths = np.diff(member_offsets)
    filled = np.flatnonzero(widths)
    steps = np.minimum.reduceat(step_of[members], member_offsets[filled])
    wide = widths[filled] > 1
    factors, steps = filled[wide], steps[wide]
    halves = 2 * steps + is_multiplied[factors]
    varies = np.bincount(steps, (couples & ~is_multiplied)[factors], len(sizes)) > 0
    return Plan(
        ordering.nodes,
        np.array(network.state_offsets),
        member_offsets,
        members,
        np.array(network.pair_offsets),
        offsets_of(ordering.message_sizes),
        offsets_of(ordering.message_sizes * sizes[ordering.nodes]),
        offsets_of(np.bincount(halves, minlength=2 * len(sizes))),
        factors[np.argsort(halves, kind="stable")],
        np.where(varies, ordering.message_sizes, 1),
        np.exp(log_ratio),
    )
