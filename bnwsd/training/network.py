"""Estimating the network's terms from parsed, labelled text and from WordNet's glosses."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from bnwsd.arrays import Array, row_sums, spread
from bnwsd.batch import Candidates, Tokens
from bnwsd.discourse import KINDS, entry_kinds, part_sums
from bnwsd.hierarchy import Hierarchy, hypernym_classes
from bnwsd.lexicon import Lexicon
from bnwsd.model import Parameters
from bnwsd.prior import SMOOTHING, log_prior
from bnwsd.structure import PARENT_RULES
from bnwsd.training.context import train_context
from bnwsd.training.glosses import label_definitions, label_examples
from bnwsd.training.labelled import Labelled, gold_states, tag_counts, unseen_prior
from bnwsd.training.matrices import train_matrices
from bnwsd.training.pairs import count_pairs
from bnwsd.vectors import SynsetVectors

Batch = tuple[Tokens, Candidates]

BASE_TAGS = 4.0
"""In adapting, a lemma's old prior weighs as much as this many of the user's tags."""

_ADAPT_RATE, _ADAPT_EPOCHS = 0.04, 4
_PSEUDO_CASES = 20  # Draws the consistency of a kind of word that is seldom repeated towards 0.

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Material:
    """Parsed batches: of labelled documents, and of WordNet's examples and definitions."""

    documents: Sequence[Batch]
    examples: Sequence[Batch]
    definitions: Sequence[Batch]


def estimate(
    lexicon: Lexicon,
    material: Material,
    counts: Array,
    vectors: SynsetVectors | None,
    parents: str,
    seed: int,
) -> Parameters:
    """The network's parameters, as yet without weights.

    Args:
        lexicon: WordNet.
        material: What to learn from.
        counts: [sense] the counts of the prior, which include the documents' tags.
        vectors: The synset vectors; or None for plain counts, which senses do not share.
        parents: The rule that picks parents.
        seed: Fixes the order of the examples.
    """
    rule = PARENT_RULES[parents]
    documents = label_documents(lexicon, material.documents, counts, parents)
    batches = [
        *documents,
        *(label_examples(lexicon, *batch, rule(*batch)) for batch in material.examples),
        *(label_definitions(lexicon, *batch, rule(*batch)) for batch in material.definitions),
    ]
    classes = np.zeros(0, np.int32) if vectors is None else hypernym_classes(lexicon)
    hierarchy = Hierarchy(lexicon, classes)
    logger.info("Counting pairs of senses")
    pair_counts, pair_totals = count_pairs(batches, hierarchy)
    logger.info("Weighing the cues in words' contexts")
    cue_weights = train_context(batches, hierarchy, seed)
    matrices = np.zeros((0, 0, 0), np.int8)
    if vectors is not None:
        logger.info("Smoothing through the glosses")
        matrices = train_matrices(batches, vectors, seed)
    return Parameters(
        parents=parents,
        hierarchy=hierarchy,
        sense_counts=counts.astype(np.float32),
        cue_weights=cue_weights,
        pair_counts=pair_counts,
        pair_totals=pair_totals,
        matrices=matrices,
        consistency=_consistency(lexicon, documents),
        weights={},
    )


def adapted(base: Parameters, documents: Sequence[Batch], seed: int) -> Parameters:
    """Add a user's labelled documents to a model: as evidence of their own, and as pair counts."""
    hierarchy, lexicon = base.hierarchy, base.hierarchy.lexicon
    old = row_sums(base.sense_counts, lexicon.sense_offsets) + SMOOTHING
    worth = spread(np.maximum(old / BASE_TAGS, 1), lexicon.sense_offsets)
    added = tag_counts(lexicon, documents) * worth + (
        base.user_counts if len(base.user_counts) else 0
    )
    model = replace(base, user_counts=added.astype(np.float32))

    batches = []
    for tokens, candidates in documents:
        gold = gold_states(lexicon, tokens, candidates)
        prior = log_prior(base.sense_counts[candidates.state_sense], candidates.reading_offsets)
        structure = PARENT_RULES[base.parents](tokens, candidates)
        known = sum((source.score(tokens, candidates) for source in model.sources()), prior)
        batches.append(replace(Labelled.of(tokens, candidates, structure, gold, prior), base=known))
    pair_counts, pair_totals = count_pairs(batches, hierarchy, negligible=0)
    cue_weights = train_context(batches, hierarchy, seed, _ADAPT_RATE, _ADAPT_EPOCHS)
    return replace(
        model,
        user_cues=base.user_cues.plus(cue_weights),
        pair_counts=base.pair_counts.plus(pair_counts),
        pair_totals=base.pair_totals + pair_totals,
    )


def label_documents(
    lexicon: Lexicon, documents: Sequence[Batch], counts: Array, parents: str
) -> list[Labelled]:
    """Labelled batches, each document with the prior that it would have were it unseen."""
    labelled = []
    for batch in documents:
        gold = gold_states(lexicon, *batch)
        prior = unseen_prior(counts, *batch, gold)
        labelled.append(Labelled.of(*batch, PARENT_RULES[parents](*batch), gold, prior))
    return labelled


def _consistency(lexicon: Lexicon, documents: Sequence[Labelled]) -> Array:
    """[kind] (agreement - chance) / (1 - chance), between a word and its other occurrences."""
    above, room = np.zeros((2, KINDS))
    for batch in documents:
        candidates, offsets = batch.candidates, batch.candidates.reading_offsets
        same = part_sums(batch.tokens, candidates, batch.gold) - batch.gold
        others = spread(row_sums(same, offsets), offsets)
        cases = batch.gold & (others > 0)
        kinds = entry_kinds(lexicon, candidates.reading_entry[candidates.state_reading[cases]])
        chance = np.exp(batch.base[cases])
        above += np.bincount(kinds, same[cases] / others[cases] - chance, KINDS)
        room += np.bincount(kinds, 1 - chance, KINDS)
    return np.clip(above / (room + _PSEUDO_CASES), 0, 0.95)
