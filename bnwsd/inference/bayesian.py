"""One sentence's network as a pgmpy `DiscreteBayesianNetwork`.

A sense node `bank_4` has the CPT c · prior · ∏ ratios, and the state `other` takes the rest of each
column. The observed child `bank_4 (word)` rules `other` out, each source of evidence is another
observed child, such as `bank_4 (encoder)`, and `bank_4 (topic)` is an unobserved parent.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import numpy as np

from bnwsd.arrays import Array
from bnwsd.inference.factors import solve
from bnwsd.inference.network import Network, TopicNodes

if TYPE_CHECKING:
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.models import DiscreteBayesianNetwork

__all__ = ["OBSERVED", "OTHER", "build", "observations", "solve"]

OTHER = "other"
OBSERVED = "observed"

# The largest column sum. Well under 1, so that rounding never makes `other` negative.
_MASS = 0.5


def build(
    network: Network,
    node_names: Sequence[str],
    state_names: Sequence[Sequence[str]],
    topics: TopicNodes | None = None,
) -> DiscreteBayesianNetwork:
    """The model whose posterior, given `observations`, is the distribution that `network` states.

    Args:
        network: One sentence.
        node_names: A distinct name for each node.
        state_names: Each node's states, without `other`.
        topics: The topic nodes. Without them, `network.topic` is one more ratio in the CPTs.
    """
    from pgmpy.models import DiscreteBayesianNetwork

    states = {name: [*names, OTHER] for name, names in zip(node_names, state_names, strict=True)}
    cpts = []
    for node, name in enumerate(node_names):
        parents, log_table = _log_ratios(network, node, node_names)
        if topics is not None and topics.covered[node]:
            parents.append(f"{name} (topic)")
            states[parents[-1]] = [f"topic {topic}" for topic in range(len(topics.mixture))]
            cpts.append(_cpt(parents[-1], [], topics.mixture, states))
            with np.errstate(divide="ignore"):
                log_share = np.log(topics.share[_states(network, node)], dtype=np.float64)
            log_table = log_table[..., None] + np.expand_dims(log_share, [*range(1, len(parents))])
        table = np.exp(log_table - log_table.max())
        table *= _MASS / table.sum(0).max()
        cpts.append(_cpt(name, parents, np.concatenate([table, 1 - table.sum(0)[None]]), states))
        for child, likelihood in _likelihoods(network, node, name):
            states[child] = [OBSERVED, f"not {OBSERVED}"]
            cpts.append(_cpt(child, [name], np.stack([likelihood, 1 - likelihood]), states))

    model = DiscreteBayesianNetwork()
    model.add_nodes_from([cpt.variable for cpt in cpts])
    model.add_edges_from([(parent, cpt.variable) for cpt in cpts for parent in cpt.variables[1:]])
    model.cpds = cpts  # `add_cpds` searches the list for each one, in quadratic time
    return model


def observations(network: Network, node_names: Sequence[str]) -> dict[str, str]:
    """The state of each observed node of `build`'s model: the `evidence` of a pgmpy query."""
    return {
        child: OBSERVED
        for node, name in enumerate(node_names)
        for child, _ in _likelihoods(network, node, name)
    }


def _states(network: Network, node: int) -> slice:
    return slice(*network.state_offsets[node : node + 2])


def _log_ratios(network: Network, node: int, node_names: Sequence[str]) -> tuple[list[str], Array]:
    """The parent senses, and log(prior · ∏ ratios) as [state, parent's state, ...]."""
    table = network.log_prior[_states(network, node)] + network.topic[_states(network, node)]
    parents: list[str] = []
    for edge in range(*np.searchsorted(network.edge_child, [node, node + 1])):
        parents.append(node_names[network.edge_parent[edge]])
        pairs = network.log_ratio[slice(*network.pair_offsets[edge : edge + 2])]
        # A parent in the state `other` says nothing: its ratio is 1.
        ratios = np.column_stack([pairs.reshape(len(table), -1), np.zeros(len(table))])
        table = table[..., None] + np.expand_dims(ratios, [*range(1, table.ndim)])
    return parents, table


def _likelihoods(network: Network, node: int, name: str) -> Iterator[tuple[str, Array]]:
    """Each observed child of a sense node, with P(observed | state), `other` last."""
    states = _states(network, node)
    yield f"{name} (word)", np.append(np.ones(states.stop - states.start), 0.0)
    for source, values in network.evidence.items():
        top = values[states].max()
        if values[states].min() < top:
            likelihood = np.exp(values[states] - top)
            yield f"{name} ({source})", np.append(likelihood, likelihood.mean())


def _cpt(
    name: str, parents: list[str], table: Array, states: Mapping[str, list[str]]
) -> TabularCPD:
    from pgmpy.factors.discrete import TabularCPD

    return TabularCPD(
        name,
        len(table),
        table.reshape(len(table), -1),
        evidence=parents or None,
        evidence_card=table.shape[1:] or None,
        state_names={variable: states[variable] for variable in (name, *parents)},
    )
