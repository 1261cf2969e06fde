"""The pgmpy engine: max-product and sum-product on a model's own factors.

pgmpy's ready-made queries cannot tag a sentence. `map_query` builds the joint table of all the
words, and `BeliefPropagation` stops early on small probabilities.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from bnwsd.arrays import Array, offsets_of
from bnwsd.compiled import interpreted
from bnwsd.inference.network import Solution
from bnwsd.inference.ordering import TIE, order_nodes

if TYPE_CHECKING:
    from pgmpy.factors.discrete import DiscreteFactor
    from pgmpy.models import DiscreteBayesianNetwork


def solve(
    model: DiscreteBayesianNetwork, observations: Mapping[str, str], node_names: Sequence[str]
) -> Solution:
    """The MAP assignment and marginals of the sense nodes, with the topic nodes summed out.

    Args:
        model: From `bayesian.build`.
        observations: From `bayesian.observations`.
        node_names: The sense nodes. The solution lists their states in this order, without `other`.
    """
    cpts = {cpt.variable: cpt for cpt in model.cpds}
    sizes = np.array([cpts[name].variable_card - 1 for name in node_names], np.int64)
    # The word node leaves a word with one sense no choice, so its sense is as good as observed.
    known = {
        name: cpts[name].state_names[name][0]
        for name, size in zip(node_names, sizes, strict=True)
        if size == 1
    }
    order = [name for name in _order(cpts, node_names, sizes) if name not in known]
    known.update(observations)
    factors = [_reduced(cpt.to_factor(), known) for cpt in cpts.values()]
    hidden = sorted(cpts.keys() - observations.keys() - set(node_names))
    _, factors = _eliminate(factors, hidden, maximise=False)

    best = _trace_back(_eliminate(factors, order, maximise=True)[0])
    marginals = _distribute(_eliminate(factors, order, maximise=False)[0])
    return Solution(
        offsets_of(sizes)[:-1] + np.array([best.get(name, 0) for name in node_names], np.int64),
        np.array([p for name in node_names for p in marginals.get(name, [1.0, 0.0])[:-1]]),
    )


def _order(
    cpts: Mapping[str, DiscreteFactor], node_names: Sequence[str], sizes: Array
) -> list[str]:
    """The native engine's order, so that ties fall the same way."""
    index = {name: node for node, name in enumerate(node_names)}
    edges = [
        (index[name], index[p]) for name in index for p in cpts[name].scope()[1:] if p in index
    ]
    child, parent = np.array(edges, np.int64).reshape(-1, 2).T
    with interpreted():
        return [node_names[node] for node in order_nodes(sizes, child, parent).nodes]


def _reduced(factor: DiscreteFactor, observed: Mapping[str, str]) -> DiscreteFactor:
    factor.reduce([(name, observed[name]) for name in factor.variables if name in observed])
    return factor


def _eliminate(
    factors: list[DiscreteFactor], order: list[str], *, maximise: bool
) -> tuple[dict[str, DiscreteFactor], list[DiscreteFactor]]:
    """Remove variables in order. Returns the clique of each, and the factors that are left."""
    step_of = {name: step for step, name in enumerate(order)}
    buckets = defaultdict(list)

    def keep(factor: DiscreteFactor) -> None:
        if factor.variables:
            buckets[min(step_of.get(name, len(order)) for name in factor.variables)].append(factor)

    for factor in factors:
        keep(factor)
    cliques = {}
    for step, name in enumerate(order):
        clique = cliques[name] = _product(buckets.pop(step))
        keep((clique.maximize if maximise else clique.marginalize)([name], inplace=False))
    return cliques, buckets[len(order)]


def _product(factors: Iterable[DiscreteFactor]) -> DiscreteFactor:
    """The product, scaled at each step to a largest value of 1 so that it cannot underflow."""
    first, *others = factors
    product = first.copy()
    for factor in others:
        product.product(factor)
        product.values /= product.values.max()
    # pgmpy orders the axes by hash, and the rounding of a sum depends on their order.
    axes = sorted(range(len(product.variables)), key=product.variables.__getitem__)
    product.variables = [product.variables[axis] for axis in axes]
    product.cardinality = product.cardinality[axes]
    product.values = np.ascontiguousarray(product.values.transpose(axes))
    return product


def _trace_back(cliques: Mapping[str, DiscreteFactor]) -> dict[str, int]:
    """The number of each variable's best state."""
    best: dict[str, int] = {}
    for name, clique in reversed(list(cliques.items())):
        values = clique.values[tuple(best.get(other, slice(None)) for other in clique.variables)]
        best[name] = int(np.argmax(values >= values.max() * np.exp(-TIE)))
    return best


def _distribute(cliques: Mapping[str, DiscreteFactor]) -> dict[str, Array]:
    """The marginals, by P(S, x) = P(S) · P(x | S) from the last clique to the first."""
    step_of = {name: step for step, name in enumerate(cliques)}
    joints: dict[str, DiscreteFactor] = {}
    marginals = {}
    for name, clique in reversed(list(cliques.items())):
        joint = clique
        if separator := [other for other in clique.variables if other != name]:
            with np.errstate(invalid="ignore"):  # pgmpy takes 0 / 0 as 0
                joint = clique.divide(_marginal(clique, separator), inplace=False)
            consumer = joints[min(separator, key=step_of.__getitem__)]
            joint = _product([joint, _marginal(consumer, separator)])
        joints[name] = joint
        marginals[name] = _marginal(joint, [name]).normalize(inplace=False).values
    return marginals


def _marginal(factor: DiscreteFactor, kept: list[str]) -> DiscreteFactor:
    return factor.marginalize([name for name in factor.variables if name not in kept], False)
