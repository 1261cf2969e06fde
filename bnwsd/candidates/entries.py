"""What the choice of a reading knows about each entry."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from bnwsd.arrays import Array
from bnwsd.candidates.loglinear import magnitude
from bnwsd.lexicon import Lexicon


class Name(IntEnum):
    """What an entry names when it is capitalised. Stored weights depend on these numbers."""

    NOTHING = 0
    THING = 1
    PLACE = 2
    FAMOUS_PERSON = 3
    PERSON = 4
    FORENAME = 5


@dataclass(frozen=True, slots=True)
class Entries:
    """[entry + 1] arrays, whose last value stands for `NO_ENTRY`.

    Attributes:
        pos: The part of speech; 4 for no entry.
        count: The tags of its senses in WordNet's concordances.
        senses: The number of senses.
        supersense: The first sense's supersense.
        is_common: Whether some sense is spelled in lower case.
        name: Its `Name`.
        is_entity: Whether a capitalised word by itself may name it: a place, a body or the famous.
    """

    pos: Array
    count: Array
    senses: Array
    supersense: Array
    is_common: Array
    name: Array
    is_entity: Array

    @classmethod
    def of(cls, lexicon: Lexicon, names: Array) -> "Entries":
        """The arrays for a lexicon, given each entry's `Name`."""
        first = lexicon.sense_offsets[:-1]
        supersense = lexicon.synset_supersense[lexicon.sense_synset[first]]
        is_group = np.array([name == "noun.group" for name in lexicon.supersenses])[supersense]
        columns = (
            np.add.reduceat(lexicon.sense_count, first),
            np.diff(lexicon.sense_offsets),
            supersense,
            np.logical_or.reduceat(~lexicon.sense_capitalised, first),
            names,
            (names < Name.PERSON) & ((names > Name.NOTHING) | is_group),
        )
        padded = (np.append(column, np.zeros(1, column.dtype)) for column in columns)
        return cls(np.append(lexicon.entry_pos, 4), *padded)

    def attributes(self, entry: Array) -> dict[str, Array]:
        """What feature templates may ask about some entries."""
        return {
            "entry": entry,
            "pos": self.pos[entry],
            "count": magnitude(self.count[entry]),
            "senses": magnitude(self.senses[entry]),
            "supersense": self.supersense[entry],
            "kind": 2 * self.name[entry] + self.is_common[entry],
        }
