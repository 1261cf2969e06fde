"""The classes through which senses share their statistics: synset, hypernym class, supersense."""

from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array
from bnwsd.hashed import hashed
from bnwsd.lexicon import Lexicon

_SMALLEST_CLASS = (40, 12, 1, 1)
"""For each part of speech, how many synsets a hypernym class holds at least."""
_SALT = 100


@dataclass(frozen=True, slots=True)
class Hierarchy:
    """The classes of each sense.

    Attributes:
        lexicon: WordNet.
        synset_class: [synset] its hypernym class; empty in a model whose senses share nothing.
    """

    lexicon: Lexicon
    synset_class: Array

    @property
    def is_shared(self) -> bool:
        """Whether senses have classes at all."""
        return len(self.synset_class) > 0

    def level(self, senses: Array, level: int) -> Array:
        """Each sense's synset at level 0, hypernym class at 1, or supersense at 2.

        Where nothing is shared, it is the sense itself.
        """
        if not self.is_shared:
            return senses
        synsets = self.lexicon.sense_synset[senses]
        wider = (self.synset_class, self.lexicon.synset_supersense)
        return wider[level - 1][synsets] if level else synsets

    def class_hashes(self, senses: Array) -> Array:
        """[sense, class] a hash for the sense itself and for each group that it belongs to."""
        groups = [senses]
        if self.is_shared:
            lexicon = self.lexicon
            pos = lexicon.synset_pos[lexicon.sense_synset[senses]]
            usage = (lexicon.sense_frames[senses] * 2 + lexicon.sense_capitalised[senses]) * 4 + pos
            groups += [*(self.level(senses, level) for level in range(3)), usage]
        return np.stack([hashed(salt, group) for salt, group in enumerate(groups, _SALT)], axis=1)


def hypernym_classes(lexicon: Lexicon) -> Array:
    """[synset] the nearest synset, at or above it, that has enough others below it.

    The climb follows first hypernyms. An adjective's class is the head of its cluster.
    """
    offsets, hypernyms = lexicon.relatives("hypernym", "instance hypernym")
    synsets = np.arange(len(lexicon.synset_pos))
    above = np.where(np.diff(offsets) > 0, hypernyms.take(offsets[:-1], mode="clip"), synsets)

    size, climbers = np.ones(len(synsets), np.int64), synsets
    while len(climbers := above[climbers[above[climbers] != climbers]]):
        size += np.bincount(climbers, minlength=len(synsets))
    step = np.where(size >= np.array(_SMALLEST_CLASS)[lexicon.synset_pos], synsets, above)
    while not np.array_equal(step, step[step]):
        step = step[step]

    offsets, similar = lexicon.relatives("similar")
    satellites = np.flatnonzero(np.diff(offsets) == 1)
    step[satellites] = np.minimum(satellites, similar[offsets[satellites]])
    return step.astype(np.int32)
