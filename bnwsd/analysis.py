"""What a result can be asked beyond its tags: rankings, networks and reasons."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from bnwsd.batch import DEPS, REASONS, TAGS, token_spans
from bnwsd.explanation import Diagram, Explanation, Node, Parent, Term
from bnwsd.inference import bayesian
from bnwsd.lexicon import RankedSense
from bnwsd.solved import Networks, cut_part
from bnwsd.structure import RELATIONS
from bnwsd.text import Span, Token

if TYPE_CHECKING:
    from pgmpy.models import DiscreteBayesianNetwork

    from bnwsd.inference.network import Solution
    from bnwsd.options import Options
    from bnwsd.results import Word


class Analysis:
    """One part of a solved batch. Nodes and sentences count from the part's start.

    The part is cut out of its batch when first asked about, or pickled.
    """

    __slots__ = ("_batch", "options")

    def __init__(self, options: Options, networks: Networks, solution: Solution, part: int) -> None:
        self.options = options
        self._batch = (networks, solution, part)

    def __reduce__(self) -> tuple[Any, ...]:
        networks, solution = self._own()
        return Analysis, (self.options, networks.detached(), solution, 0)

    def ranking(self, node: int, limit: int | None = None) -> tuple[RankedSense, ...]:
        """A node's first `limit` senses: the MAP sense, then the rest by probability."""
        return tuple(self._sense(state) for state in self._ranked_states(node, limit))

    def sentence_tokens(self, sentence: int) -> tuple[Token, ...]:
        """A sentence's parse."""
        tokens = self._own()[0].tokens
        own = slice(*tokens.sentence_offsets[sentence : sentence + 2])
        columns = [array[own] for array in (tokens.start, tokens.end, tokens.tag, tokens.dep)]
        rows = np.stack([*columns, tokens.head[own] - own.start], axis=1).tolist()
        return tuple(
            Token(start, end, tag=TAGS[tag], dep=DEPS[dep], head=head)
            for start, end, tag, dep, head in rows
        )

    def bayesian_network(self, sentence: int) -> DiscreteBayesianNetwork:
        """A sentence's network as a pgmpy model."""
        networks = self._own()[0]
        return bayesian.build(*networks.labelled(sentence), networks.topic_nodes(sentence))

    def observations(self, sentence: int) -> dict[str, str]:
        """The observed nodes of `bayesian_network`."""
        network, names, _ = self._own()[0].labelled(sentence)
        return bayesian.observations(network, names)

    def diagram(self, sentence: int) -> Diagram:
        """A sentence's sense nodes and edges."""
        networks, solution = self._own()
        tokens, structure, nodes = networks.tokens, networks.structure, networks.nodes(sentence)
        first, end = tokens.sentence_offsets[sentence : sentence + 2]
        text = tokens.parts[0].text.text
        drawn = []
        for node in nodes:
            edges = structure.subset(slice(*np.searchsorted(structure.child, (node, node + 1))))
            parents = zip(edges.parent.tolist(), edges.relation.tolist(), strict=True)
            start, stop, spelling = self._spelling(node)
            drawn.append(
                Node(
                    start,
                    stop,
                    spelling,
                    self._sense(solution.best[node]),
                    tuple(Parent(at - nodes.start, RELATIONS[how]) for at, how in parents),
                    networks.topics is not None and bool(networks.topics.covered[node]),
                )
            )
        sentence_text = text[tokens.start[first] : tokens.end[end - 1]]
        return Diagram(sentence_text, tuple(drawn), tuple(networks.network.evidence))

    def explain(self, word: Word, node: int) -> Explanation:
        """The terms for a word's chosen sense against its runner-up."""
        networks = self._own()[0]
        sentence = int(networks.tokens.sentence[networks.candidates.node_token[node]])
        winner, *others = self._ranked_states(node, 2)
        return Explanation(
            word=word,
            winner=self._sense(winner),
            runner_up=self._sense(others[0]) if others else None,
            terms=tuple(self._terms(node, winner, others[0])) if others else (),
            diagram=self.diagram(sentence),
            node=node - networks.nodes(sentence).start,
        )

    def reason(self, span: Span) -> str | None:
        """Why the first token in a span is not reported; None if the span holds no token."""
        networks, solution = self._own()
        tokens, candidates = networks.tokens, networks.candidates
        inside = np.flatnonzero((tokens.start < span[1]) & (tokens.end > span[0]))
        if not len(inside):
            return None
        nodes = np.flatnonzero(candidates.node_token == inside[0])
        if not len(nodes):
            return str(REASONS[candidates.token_reason[inside[0]]])
        if tokens.parts[0].text.targets is not None and candidates.node_target[nodes[0]] < 0:
            return "not one of the input's instances"
        if solution.marginals[solution.best[nodes[0]]] < self.options.min_probability:
            return "less probable than min_probability"
        return "part of a multiword"

    def _own(self) -> tuple[Networks, Solution]:
        networks, solution, part = self._batch
        if len(networks.tokens.parts) > 1:
            networks, solution = cut_part(networks, solution, part)
            self._batch = (networks, solution, 0)
        return networks, solution

    def _ranked_states(self, node: int, limit: int | None) -> list[int]:
        networks, solution = self._own()
        best = int(solution.best[node])
        if limit == 1:
            return [best]
        start, end = networks.network.state_offsets[node : node + 2]
        order = (start + np.argsort(-solution.marginals[start:end], kind="stable")).tolist()
        return [best, *(state for state in order if state != best)][:limit]

    def _sense(self, state: int) -> RankedSense:
        networks, solution = self._own()
        sense = int(networks.candidates.state_sense[state])
        return RankedSense(networks.lexicon, sense, probability=float(solution.marginals[state]))

    def _spelling(self, node: int) -> tuple[int, int, str]:
        """The span and the words of a node's chosen reading."""
        networks, solution = self._own()
        tokens, candidates = networks.tokens, networks.candidates
        reading = candidates.state_reading[solution.best[node]]
        spans = token_spans(tokens, candidates.tokens_of(reading))
        text = tokens.parts[0].text.text
        return spans[0][0], spans[-1][1], " ".join(text[start:end] for start, end in spans)

    def _terms(self, node: int, winner: int, rival: int) -> list[Term]:
        networks, solution = self._own()
        network = networks.network
        unary = [("prior", "prior", network.log_prior)]
        if networks.topics is not None and networks.topics.covered[node]:
            unary.append(("topic", "topic", network.topic))
        unary += [
            ("discourse" if name == "discourse" else "evidence", name, values)
            for name, values in network.evidence.items()
        ]
        terms = [Term(kind, name, float(v[winner] - v[rival])) for kind, name, v in unary]

        offsets = network.state_offsets
        for edge in np.flatnonzero((network.edge_child == node) | (network.edge_parent == node)):
            child, parent = network.edge_child[edge], network.edge_parent[edge]
            table = network.log_ratio[network.pair_offsets[edge] : network.pair_offsets[edge + 1]]
            table = table.reshape(offsets[child + 1] - offsets[child], -1)
            kind, other, table = (
                ("parent", parent, table) if child == node else ("child", child, table.T)
            )
            column = table[:, solution.best[other] - offsets[other]]
            log_odds = column[winner - offsets[node]] - column[rival - offsets[node]]
            relation = RELATIONS[networks.structure.relation[edge]]
            terms.append(Term(kind, f"{self._spelling(other)[2]} ({relation})", float(log_odds)))
        return terms
