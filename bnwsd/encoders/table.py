"""Which synsets have a vector."""

import numpy as np

from bnwsd.arrays import Array, spread
from bnwsd.lexicon import Lexicon


def table_synsets(lexicon: Lexicon) -> Array:
    """The synsets that belong to an ambiguous entry, in order."""
    ambiguous = spread(np.diff(lexicon.sense_offsets) > 1, lexicon.sense_offsets)
    return np.flatnonzero(np.bincount(lexicon.sense_synset[ambiguous]))


def sense_rows(lexicon: Lexicon) -> Array:
    """[sense] its synset's place in `table_synsets`, or -1."""
    synsets = table_synsets(lexicon)
    rows = np.full(len(lexicon.synset_pos), -1)
    rows[synsets] = np.arange(len(synsets))
    return rows[lexicon.sense_synset]
