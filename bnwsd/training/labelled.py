"""Training data: batches as the tagger sees them, with what is known of their senses."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, gather, row_sums, spread
from bnwsd.batch import Candidates, Tokens
from bnwsd.discourse import part_sums
from bnwsd.errors import InputError
from bnwsd.lexicon import Lexicon
from bnwsd.prior import log_prior
from bnwsd.structure import Structure


@dataclass(frozen=True, slots=True)
class Labelled:
    """A batch to learn from.

    Attributes:
        tokens: The parse.
        candidates: The nodes, labelled or not.
        structure: The edges.
        gold: [state] whether it is a right sense. An unlabelled node has none.
        base: [state] the log-odds that the learned terms are to improve on.
        senses: [state] the sense that it counts for as a neighbour: as a rule, its own.
        beliefs: [state] the label where there is one, and elsewhere the prior as a soft tag.
        is_running_text: Whether its texts are documents, rather than WordNet's lone sentences.
    """

    tokens: Tokens
    candidates: Candidates
    structure: Structure
    gold: Array
    base: Array
    senses: Array
    beliefs: Array
    is_running_text: bool = True

    @classmethod
    def of(
        cls, tokens: Tokens, candidates: Candidates, structure: Structure, gold: Array, prior: Array
    ) -> "Labelled":
        """A batch whose base is the [state] log prior."""
        offsets = candidates.state_offsets
        right = spread(row_sums(gold.astype(np.int64), offsets), offsets)
        soft = np.exp(prior + candidates.reading_log_probability[candidates.state_reading])
        beliefs = np.where(right, gold / np.maximum(right, 1), soft)
        return cls(tokens, candidates, structure, gold, prior, candidates.state_sense, beliefs)

    @property
    def is_labelled(self) -> Array:
        """[node] whether it has a right sense."""
        labelled: Array = row_sums(self.gold.astype(np.int64), self.candidates.state_offsets) > 0
        return labelled

    def choices(self) -> tuple[Array, Array]:
        """The states of the labelled readings that have several, and the offsets that cut them."""
        offsets = self.candidates.reading_offsets
        readings = np.unique(self.candidates.state_reading[self.gold])
        return gather(offsets, readings[np.diff(offsets)[readings] > 1])


def gold_states(lexicon: Lexicon, tokens: Tokens, candidates: Candidates) -> Array:
    """[state] whether the node's target lists it as right."""
    nodes = np.flatnonzero(candidates.node_target >= 0)
    parts, size = tokens.part[candidates.node_token[nodes]], len(lexicon.sense_synset)
    right = [
        node * size + sense
        for node, part, target in zip(nodes, parts, candidates.node_target[nodes], strict=True)
        for key in (tokens.parts[part].text.targets or ())[target].senses
        if (sense := lexicon.find(key)) >= 0
    ]
    return np.isin(candidates.state_node * size + candidates.state_sense, right)


def unseen_prior(counts: Array, tokens: Tokens, candidates: Candidates, gold: Array) -> Array:
    """[state] the log prior from [sense] counts, less the tags of the state's own document.

    WordNet's counts and its order of senses both come from SemCor, so a sense that only this
    document shows loses its place in the order too.
    """
    own = part_sums(tokens, candidates, gold)
    rest = np.maximum(counts[candidates.state_sense] - own, 0)
    return log_prior(rest, candidates.reading_offsets, unordered=(own > 0) & (rest == 0))


def tag_counts(lexicon: Lexicon, batches: Iterable[tuple[Tokens, Candidates]]) -> Array:
    """[sense] how often it is right in the batches."""
    right = [batch[1].state_sense[gold_states(lexicon, *batch)] for batch in batches]
    if not any(map(len, right)):
        raise InputError("no label of the corpus lies on a word; check its offsets")
    return np.bincount(np.concatenate(right), minlength=len(lexicon.sense_synset))
