"""The default engine: variable elimination over a whole batch of networks, in flat arrays.

Eliminating node x with separator S adds up every term that mentions x into a table t[S, x], and
leaves the message max_x t or log Σ_x exp t on S. The sum's exponentials, once normalised, are
P(x | S), so a sweep in reverse gives the marginals by P(S, x) = P(S) · P(x | S) with no further
exponential. Messages stay logarithms, and nothing that matters can underflow.
"""

import math
from typing import NamedTuple

import numpy as np

from bnwsd.arrays import Array, offsets_of
from bnwsd.compiled import helper, kernel
from bnwsd.inference.network import Network, Solution
from bnwsd.inference.ordering import TIE, order_nodes


class _Plan(NamedTuple):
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
        bucket_offsets: [step + 1] cuts `buckets` into steps.
        buckets: The factors that each step consumes.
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


def solve(network: Network) -> Solution:
    """The most probable assignment and the marginals, both exact.

    Raises:
        InputError: The network is too densely connected.
    """
    plan, unary = _plan(network), network.unary()
    tables = np.empty(plan.table_offsets[-1])
    _, choices = _eliminate(plan, unary, network.log_ratio, tables, maximise=True)
    _eliminate(plan, unary, network.log_ratio, tables, maximise=False)
    return Solution(_trace_back(plan, choices), _distribute(plan, tables, np.empty(0)))


def expectations(network: Network) -> tuple[float, Array, Array]:
    """The log of Z = Σ_states exp(Σ unary + Σ log_ratio), and its gradients.

    Returns:
        log Z, the marginals [state], and the marginals of each edge's two nodes [pair].
    """
    plan = _plan(network)
    tables, pairs = np.empty(plan.table_offsets[-1]), np.zeros(len(network.log_ratio))
    log_partition, _ = _eliminate(plan, network.unary(), network.log_ratio, tables, maximise=False)
    return log_partition, _distribute(plan, tables, pairs), pairs


def _plan(network: Network) -> _Plan:
    sizes = np.diff(network.state_offsets)
    ordering = order_nodes(sizes, network.edge_child, network.edge_parent)
    edges = len(network.edge_child)
    member_offsets = np.concatenate([2 * np.arange(edges), 2 * edges + ordering.separator_offsets])
    ends = np.column_stack([network.edge_child, network.edge_parent])
    members = np.concatenate([ends.ravel(), ordering.separators])

    # A factor is consumed by the first of its members to go.
    step_of = np.empty(len(sizes), np.int64)
    step_of[ordering.nodes] = np.arange(len(sizes))
    widths = np.diff(member_offsets)
    filled = np.flatnonzero(widths)
    steps = np.minimum.reduceat(step_of[members], member_offsets[filled])
    wide = widths[filled] > 1
    factors, steps = filled[wide], steps[wide]
    return _Plan(
        ordering.nodes,
        np.array(network.state_offsets),
        member_offsets,
        members,
        np.array(network.pair_offsets),
        offsets_of(ordering.message_sizes),
        offsets_of(ordering.message_sizes * sizes[ordering.nodes]),
        offsets_of(np.bincount(steps, minlength=len(sizes))),
        factors[np.argsort(steps, kind="stable")],
    )


def _eliminate(
    plan: _Plan, unary: Array, log_ratio: Array, tables: Array, *, maximise: bool
) -> tuple[float, Array]:
    total, choices = _collect(plan, unary.astype(np.float64), log_ratio, tables, maximise, TIE)
    if not math.isfinite(total):
        raise ValueError("the network has a node with no possible state, or a term that is NaN")
    return float(total), choices


@kernel
def _collect(
    plan: _Plan, unary: Array, log_ratio: Array, tables: Array, maximise: bool, tie: float
) -> tuple[float, Array]:
    """Eliminate every node, using up `unary`. A sum leaves P(x | S) in `tables`.

    Returns:
        The best log score or log Z, and for a maximum the best x for each S, laid out as messages.
    """
    edges = len(plan.pair_offsets) - 1
    messages = np.empty(plan.message_offsets[-1])
    choices = np.zeros(len(messages), np.int64)
    row_starts = np.empty(len(messages), np.int64)
    total = 0.0
    for step in range(len(plan.nodes)):
        first = plan.state_offsets[plan.nodes[step]]
        size = plan.state_offsets[plan.nodes[step] + 1] - first
        message = plan.message_offsets[step]
        rows = plan.message_offsets[step + 1] - message
        table = plan.table_offsets[step]
        for row in range(rows):
            for state in range(size):
                tables[table + row * size + state] = unary[first + state]
        for slot in range(plan.bucket_offsets[step], plan.bucket_offsets[step + 1]):
            factor = plan.buckets[slot]
            values = log_ratio if factor < edges else messages
            stride = _align(plan, step, factor, row_starts)
            for row in range(rows):
                cell, start = table + row * size, row_starts[row]
                for state in range(size):
                    tables[cell + state] += values[start + state * stride]

        for row in range(rows):
            start = table + row * size
            top = -math.inf
            for cell in range(start, start + size):
                top = max(top, float(tables[cell]))
            if maximise:
                cell = start
                while tables[cell] < top - tie:
                    cell += 1
                choices[message + row] = cell - start
            else:
                mass = 0.0
                for cell in range(start, start + size):
                    tables[cell] = math.exp(float(tables[cell]) - top)
                    mass += tables[cell]
                for cell in range(start, start + size):
                    tables[cell] /= mass
                top += math.log(mass)
            messages[message + row] = top

        separator = plan.member_offsets[edges + step]
        width = plan.member_offsets[edges + step + 1] - separator
        if width == 0:
            total += messages[message]
        elif width == 1:
            first = plan.state_offsets[plan.members[separator]]
            for row in range(rows):
                unary[first + row] += messages[message + row]
    return total, choices


@kernel
def _trace_back(plan: _Plan, choices: Array) -> Array:
    """[node] the flat index of its best state."""
    edges = len(plan.pair_offsets) - 1
    best = np.empty(len(plan.nodes), np.int64)
    for step in range(len(plan.nodes) - 1, -1, -1):
        row = 0
        for slot in range(plan.member_offsets[edges + step], plan.member_offsets[edges + step + 1]):
            first = plan.state_offsets[plan.members[slot]]
            size = plan.state_offsets[plan.members[slot] + 1] - first
            row = row * size + best[plan.members[slot]] - first
        node = plan.nodes[step]
        best[node] = plan.state_offsets[node] + choices[plan.message_offsets[step] + row]
    return best


@kernel
def _distribute(plan: _Plan, tables: Array, pairs: Array) -> Array:
    """The marginals, using up the conditionals in `tables`. Also fills `pairs`, unless empty."""
    edges = len(plan.pair_offsets) - 1
    marginals = np.zeros(plan.state_offsets[-1])
    joints = np.zeros(plan.message_offsets[-1])  # P(S), laid out as messages
    row_starts = np.empty(len(joints), np.int64)
    for step in range(len(plan.nodes) - 1, -1, -1):
        message = plan.message_offsets[step]
        rows = plan.message_offsets[step + 1] - message
        separator = plan.member_offsets[edges + step]
        width = plan.member_offsets[edges + step + 1] - separator
        if width == 0:
            joints[message] = 1.0
        elif width == 1:
            first = plan.state_offsets[plan.members[separator]]
            for row in range(rows):
                joints[message + row] = marginals[first + row]

        first = plan.state_offsets[plan.nodes[step]]
        size = plan.state_offsets[plan.nodes[step] + 1] - first
        table = plan.table_offsets[step]
        for row in range(rows):
            cell, joint = table + row * size, joints[message + row]
            for state in range(size):
                tables[cell + state] *= joint
                marginals[first + state] += tables[cell + state]
        for state in range(first, first + size):
            marginals[state] = min(marginals[state], 1.0)  # rounding can pass it

        for slot in range(plan.bucket_offsets[step], plan.bucket_offsets[step + 1]):
            factor = plan.buckets[slot]
            values = pairs if factor < edges else joints
            if len(values):
                stride = _align(plan, step, factor, row_starts)
                for row in range(rows):
                    cell, start = table + row * size, row_starts[row]
                    for state in range(size):
                        values[start + state * stride] += tables[cell + state]
    return marginals


@helper
def _align(plan: _Plan, step: int, factor: int, row_starts: Array) -> int:
    """Return the stride with which t[S, x] meets the factor's value at row_starts[S] + x·stride."""
    edges = len(plan.pair_offsets) - 1
    row_starts[0] = (
        plan.pair_offsets[factor] if factor < edges else plan.message_offsets[factor - edges]
    )
    rows = 1
    separator = plan.member_offsets[edges + step]
    for slot in range(plan.member_offsets[edges + step + 1] - 1, separator - 1, -1):
        node = plan.members[slot]
        size = plan.state_offsets[node + 1] - plan.state_offsets[node]
        stride = _stride(plan.state_offsets, plan.member_offsets, plan.members, factor, node)
        for state in range(1, size):
            for row in range(rows):
                row_starts[state * rows + row] = row_starts[row] + state * stride
        rows *= size
    return _stride(plan.state_offsets, plan.member_offsets, plan.members, factor, plan.nodes[step])


@helper
def _stride(
    state_offsets: Array, member_offsets: Array, members: Array, factor: int, node: int
) -> int:
    """How far apart a node's states lie in a factor's values; 0 if it is not a member."""
    stride = 0
    for slot in range(member_offsets[factor], member_offsets[factor + 1]):
        member = members[slot]
        stride *= state_offsets[member + 1] - state_offsets[member]
        stride += member == node
    return stride
