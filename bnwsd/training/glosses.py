"""WordNet's definitions and examples as text to learn from. A text's id is its synset's number."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import Candidates, Tokens
from bnwsd.lexicon import Lexicon
from bnwsd.prior import log_prior
from bnwsd.structure import Structure
from bnwsd.text import POS, Text
from bnwsd.training.labelled import Labelled

_ASIDE = re.compile(r"\([^()]*\)")
_EXAMPLE_PRIOR = 0.3
"""Examples cover rare senses almost as often as common ones, so their prior is flattened."""


def definition_texts(lexicon: Lexicon, synsets: Iterable[int]) -> Iterator[Text]:
    """The first clause of each definition. A verb's starts with "to", which helps the parser."""
    for synset in synsets:
        clause = " ".join(_ASIDE.sub(" ", lexicon.definition(synset)).split(";")[0].split())
        if " " in clause:
            needs_to = POS[lexicon.synset_pos[synset]] == "v" and not clause.startswith("to ")
            yield Text(f"to {clause}" if needs_to else clause, str(synset), sentences=(0,))


def example_texts(lexicon: Lexicon, synsets: Iterable[int]) -> Iterator[Text]:
    """Each example."""
    for synset in synsets:
        for example in lexicon.examples(synset):
            yield Text(example, str(synset), sentences=(0,))


def label_examples(
    lexicon: Lexicon, tokens: Tokens, candidates: Candidates, structure: Structure
) -> Labelled:
    """Examples, in which a word that can have the example's synset is labelled with it."""
    synsets = _synsets(tokens, candidates)[candidates.state_node]
    gold = lexicon.sense_synset[candidates.state_sense] == synsets
    batch = _softly_tagged(lexicon, tokens, candidates, structure, gold)
    return replace(batch, base=batch.base * _EXAMPLE_PRIOR)


def label_definitions(
    lexicon: Lexicon, tokens: Tokens, candidates: Candidates, structure: Structure
) -> Labelled:
    """Definitions, in which the head word stands for the synset that is defined.

    So "take in liquids" counts *liquid* as an object of *drink*.
    """
    gold = np.zeros(len(candidates.state_sense), bool)
    batch = _softly_tagged(lexicon, tokens, candidates, structure, gold)
    synsets = _synsets(tokens, candidates)
    is_head = (tokens.head[candidates.node_token] == candidates.node_token) & (
        lexicon.entry_pos[candidates.node_entry] == lexicon.synset_pos[synsets]
    )
    first = candidates.state_offsets[:-1][is_head]
    senses, beliefs = (
        batch.senses.copy(),
        np.where(is_head[candidates.state_node], 0, batch.beliefs),
    )
    senses[first] = [lexicon.sense_of(s, lexicon.members(s)[0]) for s in synsets[is_head].tolist()]
    beliefs[first] = 1
    return replace(batch, senses=senses, beliefs=beliefs)


def _softly_tagged(
    lexicon: Lexicon, tokens: Tokens, candidates: Candidates, structure: Structure, gold: Array
) -> Labelled:
    prior = log_prior(lexicon.sense_count[candidates.state_sense], candidates.reading_offsets)
    return replace(Labelled.of(tokens, candidates, structure, gold, prior), is_running_text=False)


def _synsets(tokens: Tokens, candidates: Candidates) -> Array:
    """[node] the synset whose gloss it is in."""
    synsets = np.array([int(part.text.id) for part in tokens.parts])
    return synsets[tokens.part[candidates.node_token]]
