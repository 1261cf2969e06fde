"""Documents as the sampler sees them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, offsets_of, rows_of
from bnwsd.batch import Candidates, Tokens
from bnwsd.lexicon import Lexicon


@dataclass(frozen=True, slots=True)
class Corpus:
    """Bags of tokens. A token is a run of leaves: all its word's senses, or the one observed.

    Attributes:
        document_offsets: [document + 1] cuts the tokens into documents.
        first: [token] its first leaf.
        stop: [token] one past its last leaf.
    """

    document_offsets: Array
    first: Array
    stop: Array

    @classmethod
    def of(
        cls, lexicon: Lexicon, documents: Sequence[Array], labels: Sequence[Array] | None = None
    ) -> "Corpus":
        """The corpus of each document's entries and, if given, their senses, -1 where unknown."""
        entries = np.concatenate(documents)
        first, stop = lexicon.sense_offsets[entries], lexicon.sense_offsets[entries + 1]
        if labels is not None:
            senses = np.concatenate(labels)
            first, stop = np.where(senses < 0, (first, stop), (senses, senses + 1))
        return cls(offsets_of([len(document) for document in documents]), first, stop)

    def __len__(self) -> int:
        return len(self.first)

    def frequency(self, leaves: int) -> Array:
        """[leaf] how many tokens it could be: each sense has its word's full frequency."""
        opened, closed = (np.bincount(at, minlength=leaves + 1) for at in (self.first, self.stop))
        return np.cumsum(opened - closed)[:-1].astype(np.float64)

    def words(self) -> tuple[Array, Array, Array]:
        """The distinct runs of leaves: [word] first, [word] stop, and [token] its word."""
        width = self.stop.max()
        keys, token_word = np.unique(self.first * width + self.stop - 1, return_inverse=True)
        return keys // width, keys % width + 1, token_word


def content_words(
    lexicon: Lexicon, tokens: Tokens, candidates: Candidates, leaves: int
) -> tuple[Array, Array]:
    """The nodes whose most probable reading is among the first `leaves` senses.

    A node inside another's multiword is left out. Returns [part + 1] offsets, and the nodes.
    """
    readings = candidates.node_offsets[:-1]
    owner = np.full(len(candidates.reading_entry), -1)
    owner[readings] = candidates.node_token
    owner = owner[rows_of(candidates.reading_token_offsets)]
    is_inside = np.zeros(len(tokens), bool)
    is_inside[candidates.reading_tokens[(owner >= 0) & (owner != candidates.reading_tokens)]] = True
    is_covered = lexicon.sense_offsets[candidates.node_entry] < leaves
    nodes = np.flatnonzero(is_covered & ~is_inside[candidates.node_token])
    starts = tokens.sentence_offsets[tokens.part_offsets]
    return np.searchsorted(candidates.node_token[nodes], starts), nodes
