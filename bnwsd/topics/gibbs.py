"""The collapsed Gibbs sampler's inner loops (Boyd-Graber, Blei and Zhu, 2007, equations 2 to 5).

A sweep takes all the tokens of one word together. Between two of them the counts change in at
most two topics, so only those topics' path probabilities are computed again.

These loops always run compiled. Their indices are unsigned, which spares numba's test for a
negative index, and the innermost functions are closures, which it inlines.
"""

import math
from typing import NamedTuple

import numpy as np

from bnwsd.arrays import Array
from bnwsd.compiled import helper, kernel

_Index = int | np.uint64


class Chain(NamedTuple):
    """A chain's constants and state. The arrays over words and steps are those of `Tries`.

    Attributes:
        token_offsets: [word + 1] cuts the tokens into words.
        step_prior: [step] S·α of its edge.
        token_step: [token] the last step of its path.
        document_counts: [document, topic] n, the tokens in the topic.
        edge_counts: [edge, topic] T, the paths that take the edge.
        fork_counts: [fork, topic] ΣT, the paths that leave the node.
    """

    word_offsets: Array
    word_ends: Array
    step_parent: Array
    step_edge: Array
    step_fork: Array
    step_prior: Array
    token_offsets: Array
    token_document: Array
    smoothing: float
    tau: float
    token_topic: Array
    token_step: Array
    document_counts: Array
    edge_counts: Array
    fork_counts: Array


@kernel
def count_paths(chain: Chain) -> float:
    """Add every token to empty counts. Returns log P(topics, paths), by the chain rule."""
    documents, topics = chain.document_counts.shape
    placed = np.zeros(documents)
    total = 0.0
    for word in range(len(chain.word_ends)):
        base = chain.word_offsets[word]
        for token in range(chain.token_offsets[word], chain.token_offsets[word + 1]):
            document, topic = chain.token_document[token], chain.token_topic[token]
            used = chain.document_counts[document, topic] + chain.tau
            total += math.log(used / (placed[document] + topics * chain.tau))
            chain.document_counts[document, topic] += 1
            placed[document] += 1
            step = chain.token_step[token]
            while step:
                edge, fork = chain.step_edge[base + step], chain.step_fork[base + step]
                taken = chain.edge_counts[edge, topic] + chain.step_prior[base + step]
                total += math.log(taken / (chain.fork_counts[fork, topic] + chain.smoothing))
                chain.edge_counts[edge, topic] += 1
                chain.fork_counts[fork, topic] += 1
                step = chain.step_parent[base + step]
    return total


@kernel
def resample(chain: Chain, uniform: Array) -> float:
    """Draw each token's topic and path, given `uniform[token, 2]`. Returns the change in log P."""
    reach = np.ones((np.diff(chain.word_offsets).max(), chain.edge_counts.shape[1]))
    change = 0.0
    for word in range(len(chain.word_ends)):
        change += _resample_word(chain, word, uniform, reach)
    return change


@helper
def _resample_word(chain: Chain, word: int, uniform: Array, reach: Array) -> float:
    """`reach[step, topic]` is room for equation 4, the probability of the path up to a step."""
    edge_counts, fork_counts = chain.edge_counts, chain.fork_counts
    document_counts, smoothing, tau = chain.document_counts, chain.smoothing, chain.tau
    steps = slice(chain.word_offsets[word], chain.word_offsets[word + 1])
    parent, prior = chain.step_parent[steps], chain.step_prior[steps]
    edge, fork = chain.step_edge[steps], chain.step_fork[steps]
    one, ends, stop = np.uint64(1), np.uint64(chain.word_ends[word]), np.uint64(len(parent))
    topics = reach.shape[1]
    likelihood, cumulative = np.zeros((2, topics))

    def count(document: int, topic: _Index, step: _Index, amount: int) -> None:
        document_counts[document, topic] += amount
        while step:
            edge_counts[edge[step], topic] += amount
            fork_counts[fork[step], topic] += amount
            step = parent[step]

    def walk(topic: _Index) -> None:
        for step in range(one, stop):
            taken = edge_counts[edge[step], topic] + prior[step]
            transition = taken / (fork_counts[fork[step], topic] + smoothing)  # Equation 5.
            reach[step, topic] = reach[parent[step], topic] * transition
        total = 0.0
        for step in range(ends, stop):
            total += reach[step, topic]
        likelihood[topic] = total

    # The same for every topic at once, in an order that vector instructions suit.
    for row in range(one, stop):
        above, taking, leaving, weight = parent[row], edge[row], fork[row], prior[row]
        for k in range(topics):
            share = (edge_counts[taking, k] + weight) / (fork_counts[leaving, k] + smoothing)
            reach[row, k] = reach[above, k] * share
    for row in range(ends, stop):
        for k in range(topics):
            likelihood[k] += reach[row, k]

    change = 0.0
    topic = chain.token_topic[chain.token_offsets[word]]
    for token in range(chain.token_offsets[word], chain.token_offsets[word + 1]):
        document = chain.token_document[token]
        old_topic, old_step = chain.token_topic[token], chain.token_step[token]
        count(document, old_topic, old_step, -1)
        walk(old_topic)
        if topic != old_topic:
            walk(topic)

        total = 0.0
        for k in range(topics):
            total += (document_counts[document, k] + tau) * likelihood[k]  # Equations 2 and 3.
            cumulative[k] = total
        drawn, below = uniform[token, 0] * total, 0
        for k in range(topics - 1):
            below += cumulative[k] <= drawn
        topic = np.uint64(below)
        drawn, total, below = uniform[token, 1] * likelihood[topic], 0.0, 0
        for row in range(ends, stop - one):
            total += reach[row, topic]
            below += total <= drawn
        step = ends + np.uint64(below)

        new = (document_counts[document, topic] + tau) * reach[step, topic]
        old = (document_counts[document, old_topic] + tau) * reach[old_step, old_topic]
        change += math.log(new / old)
        chain.token_topic[token], chain.token_step[token] = topic, step
        count(document, topic, step, 1)
    return change
