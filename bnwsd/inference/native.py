"""The default engine: variable elimination over a whole batch of networks, in flat arrays.

Eliminating node x with separator S multiplies every term that mentions x into a table t[S, x], and
leaves the message max_x t or Σ_x t on S. The rows of the sum's table, once normalised, are
P(x | S), so a sweep in reverse gives the marginals by P(S, x) = P(S) · P(x | S). Messages are kept
as logarithms and each row is scaled by its largest term, so nothing that matters can underflow.
"""

import math

import numpy as np

from bnwsd.arrays import Array
from bnwsd.compiled import inlined, kernel, unsigned
from bnwsd.inference.network import Network, Solution
from bnwsd.inference.ordering import TIE
from bnwsd.inference.plan import Plan, make_plan


def solve(network: Network, plan: Plan | None = None) -> Solution:
    """The most probable assignment and the marginals, both exact.

    Raises:
        InputError: The network is too densely connected.
    """
    plan = plan or make_plan(network)
    _, tables, tops = _eliminate(network, plan, maximise=True)
    return Solution(_trace_back(plan, tables, tops, TIE), marginals(network, plan))


def marginals(network: Network, plan: Plan) -> Array:
    """[state] P(state | observations)."""
    _, tables, masses = _eliminate(network, plan, maximise=False)
    return _distribute(plan, tables, masses, np.empty(0))


def expectations(network: Network) -> tuple[float, Array, Array]:
    """The log of Z = Σ_states exp(Σ unary + Σ log_ratio), and its gradients.

    Returns:
        log Z, the marginals [state], and the marginals of each edge's two nodes [pair].
    """
    plan, pairs = make_plan(network), np.zeros(len(network.log_ratio))
    log_partition, tables, masses = _eliminate(network, plan, maximise=False)
    return log_partition, _distribute(plan, tables, masses, pairs), pairs


def _eliminate(network: Network, plan: Plan, *, maximise: bool) -> tuple[float, Array, Array]:
    tables, masses = np.empty(plan.table_offsets[-1]), np.empty(plan.message_offsets[-1])
    unary = network.unary().astype(np.float64)
    total = _collect(plan, unary, network.log_ratio, tables, masses, maximise)
    if not math.isfinite(total):
        raise ValueError("the network has a node with no possible state, or a term that is NaN")
    return float(total), tables, masses


@kernel
def _collect(
    plan: Plan, unary: Array, log_ratio: Array, tables: Array, masses: Array, maximise: bool
) -> float:
    """Eliminate every node, using up `unary`, and return the best log score or log Z.

    Leaves each step's scaled table in `tables`, and each row's maximum or sum in `masses`.
    """
    edges = len(plan.pair_offsets) - 1
    messages, row_starts = np.empty(len(masses)), np.empty(len(masses), np.int64)
    total = 0.0
    for step in range(len(plan.nodes)):
        _add_logarithms(plan, step, unary, log_ratio, messages, tables, row_starts)
        _exponentiate(plan, step, tables, messages, masses, maximise)
        _multiply_edges(plan, step, tables, masses, row_starts, maximise)
        _, _, message, rows, _ = _place(plan, step)
        for row in range(message, message + rows):
            messages[unsigned(row)] += math.log(masses[unsigned(row)])

        separator = plan.member_offsets[edges + step]
        width = plan.member_offsets[edges + step + 1] - separator
        if width == 0:
            total += messages[message]
        elif width == 1:
            first = plan.state_offsets[plan.members[separator]]
            for row in range(rows):
                unary[unsigned(first + row)] += messages[unsigned(message + row)]
    return total


@inlined
def _add_logarithms(
    plan: Plan,
    step: int,
    unary: Array,
    log_ratio: Array,
    messages: Array,
    tables: Array,
    row_starts: Array,
) -> None:
    """Start a step's distinct rows as the sum of its node's terms and of the added factors."""
    first, size, _, _, table = _place(plan, step)
    for row in range(plan.distinct_rows[step]):
        for state in range(size):
            tables[unsigned(table + row * size + state)] = unary[unsigned(first + state)]
    for slot in range(plan.bucket_offsets[2 * step], plan.bucket_offsets[2 * step + 1]):
        stride = _align(plan, step, plan.buckets[slot], row_starts)
        values = log_ratio if plan.buckets[slot] < len(plan.pair_offsets) - 1 else messages
        for row in range(plan.distinct_rows[step]):
            cell, start = table + row * size, row_starts[row]
            for state in range(size):
                tables[unsigned(cell + state)] += values[unsigned(start + state * stride)]


@inlined
def _exponentiate(
    plan: Plan, step: int, tables: Array, messages: Array, masses: Array, maximise: bool
) -> None:
    """Turn the distinct rows into ratios to their largest terms, which start the messages."""
    _, size, message, rows, table = _place(plan, step)
    top = -math.inf
    for row in range(plan.distinct_rows[step]):
        top, mass = -math.inf, 0.0
        for cell in range(table + row * size, table + (row + 1) * size):
            top = max(top, float(tables[unsigned(cell)]))
        for cell in range(table + row * size, table + (row + 1) * size):
            tables[unsigned(cell)] = ratio = math.exp(float(tables[unsigned(cell)]) - top)
            mass += ratio
        messages[message + row], masses[message + row] = top, 1.0 if maximise else mass
    for row in range(plan.distinct_rows[step], rows):
        messages[unsigned(message + row)] = top


@inlined
def _multiply_edges(
    plan: Plan, step: int, tables: Array, masses: Array, row_starts: Array, maximise: bool
) -> None:
    """Finish a step's table. The first edge fills in the rows that were not distinct."""
    _, size, message, rows, table = _place(plan, step)
    apart = size if plan.distinct_rows[step] == rows else 0
    for slot in range(plan.bucket_offsets[2 * step + 1], plan.bucket_offsets[2 * step + 2]):
        stride = _align(plan, step, plan.buckets[slot], row_starts)
        for row in range(rows - 1, -1, -1):
            source, cell, start = table + row * apart, table + row * size, row_starts[unsigned(row)]
            mass = 0.0
            for state in range(size):
                ratio = plan.ratios[unsigned(start + state * stride)]
                tables[unsigned(cell + state)] = value = tables[unsigned(source + state)] * ratio
                mass = max(mass, value) if maximise else mass + value
            masses[unsigned(message + row)] = mass
        apart = size


@kernel
def _trace_back(plan: Plan, tables: Array, tops: Array, tie: float) -> Array:
    """[node] the flat index of its best state."""
    edges = len(plan.pair_offsets) - 1
    best = np.empty(len(plan.nodes), np.int64)
    for step in range(len(plan.nodes) - 1, -1, -1):
        row = 0
        for slot in range(plan.member_offsets[edges + step], plan.member_offsets[edges + step + 1]):
            first = plan.state_offsets[plan.members[slot]]
            size = plan.state_offsets[plan.members[slot] + 1] - first
            row = row * size + best[plan.members[slot]] - first
        first, size, message, _, table = _place(plan, step)
        state = 0
        while tables[table + row * size + state] < tops[message + row] * (1 - tie):
            state += 1
        best[plan.nodes[step]] = first + state
    return best


@kernel
def _distribute(plan: Plan, tables: Array, masses: Array, pairs: Array) -> Array:
    """The marginals, from the tables of a sum. Also fills `pairs`, unless it is empty."""
    edges = len(plan.pair_offsets) - 1
    marginals = np.zeros(plan.state_offsets[-1])
    joints = np.zeros(len(masses))  # P(S), laid out as messages
    row_starts = np.empty(len(joints), np.int64)
    for step in range(len(plan.nodes) - 1, -1, -1):
        first, size, message, rows, table = _place(plan, step)
        separator = plan.member_offsets[edges + step]
        width = plan.member_offsets[edges + step + 1] - separator
        if width == 0:
            joints[message] = 1.0
        elif width == 1:
            above = plan.state_offsets[plan.members[separator]]
            for row in range(rows):
                joints[unsigned(message + row)] = marginals[unsigned(above + row)]

        for row in range(rows):
            cell, scale = table + row * size, joints[message + row] / masses[message + row]
            for state in range(size):
                marginals[unsigned(first + state)] += tables[unsigned(cell + state)] * scale
        for state in range(first, first + size):
            marginals[state] = min(marginals[state], 1.0)  # rounding can pass it

        for slot in range(plan.bucket_offsets[2 * step], plan.bucket_offsets[2 * step + 2]):
            if plan.buckets[slot] >= edges or len(pairs):
                stride = _align(plan, step, plan.buckets[slot], row_starts)
                values = pairs if plan.buckets[slot] < edges else joints
                for row in range(rows):
                    cell, start = table + row * size, row_starts[row]
                    scale = joints[message + row] / masses[message + row]
                    for state in range(size):
                        share = tables[unsigned(cell + state)] * scale
                        values[unsigned(start + state * stride)] += share
    return marginals


@inlined
def _place(plan: Plan, step: int) -> tuple[int, int, int, int, int]:
    """A step's first state and number of states, first row and number of rows, and first cell."""
    first, message = plan.state_offsets[plan.nodes[step]], plan.message_offsets[step]
    size = plan.state_offsets[plan.nodes[step] + 1] - first
    return first, size, message, plan.message_offsets[step + 1] - message, plan.table_offsets[step]


@inlined
def _align(plan: Plan, step: int, factor: int, row_starts: Array) -> int:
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


@inlined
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
