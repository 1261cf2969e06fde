"""A batch with its networks and their solution: all that results are read from."""

from dataclasses import dataclass, replace

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import Candidates, Tokens
from bnwsd.inference.network import Network, Solution, TopicNodes
from bnwsd.inference.selection import select
from bnwsd.lexicon import Lexicon
from bnwsd.structure import Structure
from bnwsd.topics.prior import TopicPrior


@dataclass(frozen=True, slots=True)
class _Shares:
    """What `TopicPrior.share` says of some sorted senses under one mixture."""

    senses: Array
    shares: Array

    def share(self, senses: Array, _mixture: Array) -> Array:
        return self.shares.take(np.searchsorted(self.senses, senses), axis=0)


@dataclass(frozen=True, slots=True)
class Mixtures:
    """The topic nodes of a batch: [part, topic] their priors, and [node] where they are."""

    walks: TopicPrior | _Shares
    mixtures: Array
    covered: Array


@dataclass(frozen=True)
class Networks:
    """The networks of a batch, and what their nodes, states and edges stand for."""

    lexicon: Lexicon
    tokens: Tokens
    candidates: Candidates
    structure: Structure
    network: Network
    topics: Mixtures | None

    def observing(self, name: str, evidence: Array) -> "Networks":
        """The same networks with one more source of evidence."""
        network = replace(self.network, evidence={**self.network.evidence, name: evidence})
        return replace(self, network=network)

    def detached(self) -> "Networks":
        """The networks of one part, with only what they need of the topic model."""
        if self.topics is None:
            return self
        senses = np.unique(self.candidates.state_sense)
        shares = _Shares(senses, self.topics.walks.share(senses, self.topics.mixtures[0]))
        return replace(self, topics=replace(self.topics, walks=shares))

    def nodes(self, sentence: int) -> range:
        """A sentence's nodes."""
        bounds = self.tokens.sentence_offsets[sentence : sentence + 2]
        return range(*np.searchsorted(self.candidates.node_token, bounds))

    def labelled(self, sentence: int) -> tuple[Network, list[str], list[list[str]]]:
        """A sentence's network, with node names such as `bank_4` and sense keys as state names."""
        nodes, tokens, candidates = self.nodes(sentence), self.tokens, self.candidates
        first = tokens.sentence_offsets[sentence]
        at = candidates.node_token[nodes.start : nodes.stop]
        offsets = candidates.state_offsets
        return (
            select(self.network, nodes.start, nodes.stop),
            [f"{tokens.forms[tokens.form[token]]}_{token - first}" for token in at],
            [self.lexicon.keys(candidates.state_sense[offsets[n] : offsets[n + 1]]) for n in nodes],
        )

    def topic_nodes(self, sentence: int) -> TopicNodes | None:
        """A sentence's topic nodes, as they are before they are summed out."""
        if self.topics is None:
            return None
        nodes, offsets = self.nodes(sentence), self.candidates.state_offsets
        mixture = self.topics.mixtures[self.tokens.part[self.tokens.sentence_offsets[sentence]]]
        senses = self.candidates.state_sense[offsets[nodes.start] : offsets[nodes.stop]]
        covered = self.topics.covered[nodes.start : nodes.stop]
        return TopicNodes(mixture, covered, self.topics.walks.share(senses, mixture))


def cut_part(networks: Networks, solution: Solution, part: int) -> tuple[Networks, Solution]:
    """One part as a batch of its own, which holds nothing of the others."""
    tokens, candidates, structure = networks.tokens, networks.candidates, networks.structure
    sentences = slice(*tokens.part_offsets[part : part + 2])
    own = _below(tokens.sentence_offsets, sentences)
    nodes = slice(*np.searchsorted(candidates.node_token, (own.start, own.stop)))
    readings = _below(candidates.node_offsets, nodes)
    states = _below(candidates.reading_offsets, readings)
    edges = structure.subset(slice(*np.searchsorted(structure.child, (nodes.start, nodes.stop))))
    used, form = np.unique(tokens.form[own], return_inverse=True)
    topics = networks.topics
    cut = Networks(
        networks.lexicon,
        Tokens(
            parts=(tokens.parts[part],),
            part_offsets=_rebased(tokens.part_offsets, slice(part, part + 1)),
            sentence_offsets=_rebased(tokens.sentence_offsets, sentences),
            forms=[tokens.forms[index] for index in used.tolist()],
            form=form,
            start=tokens.start[own],
            end=tokens.end[own],
            tag=tokens.tag[own],
            dep=tokens.dep[own],
            head=tokens.head[own] - own.start,
        ),
        Candidates(
            node_token=candidates.node_token[nodes] - own.start,
            node_target=candidates.node_target[nodes],
            node_offsets=_rebased(candidates.node_offsets, nodes),
            reading_entry=candidates.reading_entry[readings],
            reading_log_probability=candidates.reading_log_probability[readings],
            reading_token_offsets=_rebased(candidates.reading_token_offsets, readings),
            reading_tokens=(
                candidates.reading_tokens[_below(candidates.reading_token_offsets, readings)]
                - own.start
            ),
            reading_offsets=_rebased(candidates.reading_offsets, readings),
            state_sense=candidates.state_sense[states],
            token_reason=candidates.token_reason[own],
        ),
        Structure(edges.child - nodes.start, edges.parent - nodes.start, edges.relation),
        select(networks.network, nodes.start, nodes.stop),
        topics
        and replace(
            topics, mixtures=topics.mixtures[part : part + 1], covered=topics.covered[nodes]
        ),
    )
    return cut, Solution(solution.best[nodes] - states.start, solution.marginals[states])


def _below(offsets: Array, rows: slice) -> slice:
    return slice(int(offsets[rows.start]), int(offsets[rows.stop]))


def _rebased(offsets: Array, rows: slice) -> Array:
    rebased: Array = offsets[rows.start : rows.stop + 1] - offsets[rows.start]
    return rebased
