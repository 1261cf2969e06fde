"""From terms to tags: the users' constraints, the MAP query and the discourse pass."""

from collections.abc import Mapping

import numpy as np

from bnwsd.arrays import Array, log_normalise, spread
from bnwsd.batch import Candidates, Tokens
from bnwsd.discourse import Discourse
from bnwsd.inference import bayesian, native
from bnwsd.inference.network import Solution
from bnwsd.inference.plan import Plan, make_plan
from bnwsd.lexicon import Lexicon, Sense
from bnwsd.model import Parameters
from bnwsd.options import Options
from bnwsd.solved import Mixtures, Networks
from bnwsd.terms import DISCOURSE, TOPIC, Terms, as_ratio

USER = "user"
"""The name of the evidence that holds what the user fixed, restricted or preferred."""


def preferences(lexicon: Lexicon, options: Options) -> Array | None:
    """[sense] the log-likelihood that `restrict` and `prefer` give it, if they are in use."""
    if not (options.restrict or options.prefer):
        return None
    evidence = np.zeros(len(lexicon.sense_synset))
    allowed = [Sense.from_key(lexicon, key).index for key in options.restrict or ()]
    evidence[np.isin(lexicon.sense_entry, lexicon.sense_entry[allowed])] = -np.inf
    evidence[allowed] = 0
    for key, factor in (options.prefer or {}).items():
        evidence[Sense.from_key(lexicon, key).index] += np.log(factor)
    return evidence


class Solver:
    """Solves one stream of batches under one set of options."""

    def __init__(self, parameters: Parameters, options: Options, preferred: Array | None) -> None:
        self._lexicon = parameters.hierarchy.lexicon
        self._options, self._preferred = options, preferred
        self._discourse = Discourse(self._lexicon, parameters.consistency)
        self.weights = parameters.weights_for(options)

    def solve(
        self, tokens: Tokens, terms: Terms, topics: Mixtures | None, fixed: Mapping[int, int]
    ) -> tuple[Networks, Solution]:
        """A batch's final networks and their solution. `fixed` maps nodes to observed senses."""
        candidates, network = terms.candidates, terms.network(self.weights)
        structure = terms.structure.subset(slice(len(network.edge_child)))
        topics = topics if TOPIC in self.weights else None
        networks = Networks(self._lexicon, tokens, candidates, structure, network, topics)
        if fixed or self._preferred is not None:
            networks = networks.observing(USER, self._user_evidence(networks, fixed))
        plan = make_plan(network) if self._options.engine == "native" else None
        if self._options.discourse == "off":
            return networks, _query(networks, plan)
        marginals = (
            native.marginals(networks.network, plan) if plan else _by_pgmpy(networks).marginals
        )

        prior = log_normalise(network.log_prior, candidates.reading_offsets)
        if self._options.discourse == "soft":
            term = self._discourse.soft(tokens, candidates, marginals, prior)
            evidence = as_ratio(
                self.weights[DISCOURSE][terms.state_group] * term, prior, candidates
            )
        else:
            is_fixed = np.isin(candidates.state_node, list(fixed))
            # What the user fixed stands, and outvotes the rest.
            votes = marginals * np.where(is_fixed, len(tokens), 1)
            evidence = np.where(is_fixed, 0, self._discourse.hard(tokens, candidates, votes))
        networks = networks.observing(DISCOURSE, evidence)
        return networks, _query(networks, plan)

    def _user_evidence(self, networks: Networks, fixed: Mapping[int, int]) -> Array:
        candidates: Candidates = networks.candidates
        senses = candidates.state_sense
        evidence = np.zeros(len(senses))
        if self._preferred is not None:
            prior = log_normalise(networks.network.log_prior, candidates.reading_offsets)
            evidence = as_ratio(self._preferred[senses], prior, candidates)
        observed = np.full(len(candidates), -1)
        observed[list(fixed)] = list(fixed.values())
        observed = spread(observed, candidates.state_offsets)
        return np.where(observed < 0, evidence, np.where(senses == observed, 0, -np.inf))


def _query(networks: Networks, plan: Plan | None) -> Solution:
    solution = native.solve(networks.network, plan) if plan else _by_pgmpy(networks)
    # Without the rounding error that would show a certain sense as 0.9999999999999996.
    return Solution(solution.best, solution.marginals.round(12))


def _by_pgmpy(networks: Networks) -> Solution:
    offsets = networks.network.state_offsets
    best, marginals = np.zeros(len(offsets) - 1, np.int64), np.zeros(offsets[-1])
    for sentence in range(len(networks.tokens.sentence_offsets) - 1):
        if nodes := networks.nodes(sentence):
            network, names, states = networks.labelled(sentence)
            model = bayesian.build(network, names, states, networks.topic_nodes(sentence))
            solution = bayesian.solve(model, bayesian.observations(network, names), names)
            best[nodes.start : nodes.stop] = solution.best + offsets[nodes.start]
            marginals[offsets[nodes.start] : offsets[nodes.stop]] = solution.marginals
    return Solution(best, marginals)
