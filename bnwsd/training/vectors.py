"""Making the static synset vectors from embedded glosses and WordNet's relations."""

import numpy as np

from bnwsd.arrays import Array
from bnwsd.lexicon import POINTERS, Lexicon
from bnwsd.vectors import DIMENSIONS, normalised, rounded

GLOSS_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"

_ROUNDS = 2
_ABOVE, _BELOW = ("hypernym", "instance hypernym"), ("hyponym",)
_BESIDE = tuple(
    name for name in POINTERS.values() if not any(s in name for s in ("hyp", "region", "usage"))
)
_RELATIVES = {_ABOVE: 0.84, _BELOW: 0.84, _BESIDE: 1.2}
"""The weight of the mean of each kind of relative, beside 1 for a synset's own gloss."""


def synset_vectors(lexicon: Lexicon, glosses: Array) -> Array:
    """[synset, dimension] int8: each gloss mixed with its relatives', on principal axes.

    The axes are half whitened, which keeps the few broad ones from drowning the rest.
    """
    from scipy.sparse import csr_array

    size = len(glosses)
    mixing = csr_array((size, size), dtype=np.float32)
    for relations, weight in _RELATIVES.items():
        offsets, relatives = lexicon.relatives(*relations)
        counts = np.diff(offsets)
        shares = np.repeat(weight / np.maximum(counts, 1), counts).astype(np.float32)
        mixing += csr_array((shares, relatives, offsets), (size, size))
    mixed = own = normalised(glosses - glosses.mean(axis=0))
    for _ in range(_ROUNDS):
        mixed = normalised(own + mixing @ mixed)
    mixed -= mixed.mean(axis=0)
    variances, axes = np.linalg.eigh((mixed.T @ mixed).astype(np.float64))
    projection = (axes * np.abs(variances) ** -0.25)[:, : -DIMENSIONS - 1 : -1]
    return rounded(normalised(mixed @ projection.astype(np.float32)))
