"""Sense vectors. Each is made from its gloss and relatives, so an unseen sense has one too."""

import numpy as np
import torch
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from bnwsd.arrays import Array
from bnwsd.encoders.table import table_synsets
from bnwsd.lexicon import POINTERS, Lexicon
from bnwsd.training.encoder.head import Reduction, leading
from bnwsd.training.encoder.transformer import HALF

LENGTH = 16
"""The length of every vector, so that no sense can win by frequency alone."""

_ABOVE = ("hypernym", "instance hypernym", "similar")
_ALIKE = (*_ABOVE, "verb group", "derivation", "pertainym", "also see", "attribute", "participle")
_SHARE = 0.5  # How much of its relatives' mean residual a synset takes.


class SenseVectors(nn.Module):
    """vector = projection of fixed features + supersense vector + own and relatives' residuals.

    Args:
        lexicon: WordNet.
        lemmas: [row, size] the reduced states of the synset's lemmas, before its definition.
        glosses: [row, width] the mean state of its lemmas and definition.
        dimension: The size of a vector.
    """

    def __init__(self, lexicon: Lexicon, lemmas: Tensor, glosses: Tensor, dimension: int) -> None:
        super().__init__()
        synsets = table_synsets(lexicon)
        glosses = functional.normalize(glosses)
        glosses = Reduction.fit(glosses, 640)(glosses)
        plain = glosses.float().numpy()
        around = _averager(lexicon, *POINTERS.values()) @ plain[:, :384]
        above = _averager(lexicon, *_ABOVE) @ plain[:, :256]
        relatives = torch.tensor(np.hstack([around, above])).to(HALF)
        self._features = torch.cat([lemmas, glosses, relatives], dim=1)
        self._supersense = torch.tensor(lexicon.synset_supersense[synsets]).long()
        self._sharing = _SHARE * _averager(lexicon, *_ALIKE) + sparse.eye_array(len(synsets))
        size = self._features.shape[1]
        noise = torch.randn(dimension, size) * 0.003
        self.projection = nn.Parameter(leading(dimension, size) + noise)
        self.supersenses = nn.Parameter(torch.zeros(len(lexicon.supersenses), dimension))
        self.residuals = nn.Parameter(torch.zeros(len(synsets), dimension))

    def forward(self, rows: Array) -> Tensor:
        features = self._features.index_select(0, torch.from_numpy(rows))
        shares = self._sharing[rows]
        needed, index = np.unique(shares.indices, return_inverse=True)
        residuals = functional.embedding_bag(
            torch.from_numpy(index),
            functional.embedding(torch.tensor(needed).long(), self.residuals, sparse=True),
            torch.tensor(shares.indptr[:-1]).long(),
            mode="sum",
            per_sample_weights=torch.tensor(shares.data).float(),
        )
        supersenses = functional.embedding(self._supersense[rows], self.supersenses)
        projected = (features @ self.projection.to(HALF).T).float()
        return LENGTH * functional.normalize(projected + supersenses + residuals)

    @torch.no_grad()
    def table(self) -> Tensor:
        """[row, dimension] every vector."""
        return torch.cat(
            [self(rows) for rows in np.array_split(np.arange(len(self.residuals)), 16)]
        )


def _averager(lexicon: Lexicon, *relations: str) -> sparse.csr_array:
    """[row, row] the matrix that averages over a synset's relatives in the table."""
    synsets = table_synsets(lexicon)
    offsets, relatives = lexicon.relatives(*relations)
    size = len(offsets) - 1
    links = sparse.csr_array((np.ones(len(relatives)), relatives, offsets), (size, size))
    links = (links[synsets][:, synsets] > 0).astype(np.float32)
    return sparse.csr_array(sparse.diags_array(1 / np.maximum(links.sum(axis=1), 1)) @ links)
