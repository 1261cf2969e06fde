"""One sense per discourse: a lemma's other occurrences in its document, as evidence."""

import numpy as np

from bnwsd.arrays import Array, gather, row_argmax, row_sums, spread
from bnwsd.batch import Candidates, Tokens
from bnwsd.lexicon import Lexicon

_POLYSEMY_BANDS = (4, 9)
KINDS = 4 * (len(_POLYSEMY_BANDS) + 1)
_DECIDED = 1e9  # A vote that no later part of a document can outweigh.


def entry_kinds(lexicon: Lexicon, entries: Array) -> Array:
    """The kind of each entry: its part of speech, and whether it has few, some or many senses."""
    senses = lexicon.sense_offsets[entries + 1] - lexicon.sense_offsets[entries]
    kinds: Array = np.digitize(senses, _POLYSEMY_BANDS) * 4 + lexicon.entry_pos[entries]
    return kinds


def part_sums(tokens: Tokens, candidates: Candidates, values: Array) -> Array:
    """[state] the sum of the values of all the states in its part that have its sense."""
    part = spread(tokens.part[candidates.node_token], candidates.node_offsets)
    keys = (part << 32) + candidates.reading_entry
    _, first, alike = np.unique(keys, return_index=True, return_inverse=True)
    # A state is summed at its place in the part's first reading of the same entry.
    group = gather(candidates.reading_offsets, first[alike])[1]
    sums: Array = np.bincount(group, values).astype(float)[group]
    return sums


class Discourse:
    """The evidence for one stream of batches, which remembers a long document's earlier parts.

    Args:
        lexicon: WordNet.
        consistency: [kind] how far two occurrences in a document agree beyond chance, 0 to 1.
    """

    def __init__(self, lexicon: Lexicon, consistency: Array) -> None:
        self._lexicon = lexicon
        self._consistency = consistency
        self._earlier = np.zeros(0)

    def soft(
        self, tokens: Tokens, candidates: Candidates, marginals: Array, log_prior: Array
    ) -> Array:
        """[state] log(1 - ρ + ρ · m / prior), m being the mean marginal of the other occurrences.

        ρ is the kind's consistency, times n / (n + 1) for n other occurrences. Each counts by its
        confidence: one that learned nothing from its sentence has the prior as its marginal.
        """
        offsets = candidates.reading_offsets
        votes = np.maximum(self._votes(tokens, candidates, marginals, hard=False) - marginals, 0)
        others = spread(row_sums(votes, offsets), offsets)
        kinds = entry_kinds(self._lexicon, candidates.reading_entry)
        consistency = spread(self._consistency[kinds], offsets)
        excess: Array = consistency * (votes * np.exp(-log_prior) - others) / (others + 1)
        return np.log1p(excess, out=excess)

    def hard(self, tokens: Tokens, candidates: Candidates, marginals: Array) -> Array:
        """[state] -inf for all but the sense that has the most probability over the document.

        That sense takes its whole reading's probability, so the choice of reading stands. A lemma
        that occurs once is left alone, unless a later part of its document may hold it again.
        """
        offsets = candidates.reading_offsets
        votes = self._votes(tokens, candidates, marginals, hard=True)
        # A sense that is ruled out at one occurrence cannot be imposed on it by the others.
        chosen = row_argmax(np.where(marginals > 0, votes, -1), offsets)
        floored = np.maximum(marginals, 1e-12)
        evidence = np.full(len(marginals), -np.inf)
        evidence[chosen] = np.log(row_sums(floored, offsets) / floored[chosen])
        occurrences = part_sums(tokens, candidates, np.ones(len(marginals)))
        is_whole = np.array([part.is_first and part.is_last for part in tokens.parts])
        is_alone = is_whole[tokens.part[candidates.node_token][candidates.state_node]]
        return np.where(is_alone & (occurrences == 1), 0, evidence)

    def _votes(self, tokens: Tokens, candidates: Candidates, marginals: Array, hard: bool) -> Array:
        """[state] the sum of its sense's marginals over the document so far."""
        senses, total = candidates.state_sense, len(self._lexicon.sense_synset)
        votes = part_sums(tokens, candidates, marginals)
        for index, piece in enumerate(tokens.parts):
            if piece.is_first and piece.is_last:
                continue
            if piece.is_first:
                self._earlier = np.zeros(total)
            own = tokens.part[candidates.node_token][candidates.state_node] == index
            votes[own] += self._earlier[senses[own]]
            self._earlier[senses[own]] = votes[own]
            if hard:
                chosen = row_argmax(votes, candidates.reading_offsets)
                self._earlier[senses[chosen[own[chosen]]]] = _DECIDED
        return votes
