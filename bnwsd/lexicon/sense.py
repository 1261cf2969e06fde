"""A WordNet sense, as users see it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from bnwsd.errors import WordError
from bnwsd.lexicon.nltk_bridge import synset_by_key
from bnwsd.text import POS

if TYPE_CHECKING:
    from bnwsd.lexicon.lexicon import Lexicon

_FIELDS = "key name lemma pos offset supersense definition examples synonyms".split()


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Sense:
    """One meaning of one lemma, with its number in the lexicon. Equal keys make equal senses."""

    _lexicon: Lexicon
    index: int

    @classmethod
    def from_key(cls, lexicon: Lexicon, key: str | Sense) -> Sense:
        """Look a sense up by its key. A sense stands for its own."""
        key = key.key if isinstance(key, Sense) else key
        index = lexicon.find(key) if isinstance(key, str) else -1
        if index < 0:
            raise WordError(f"{key!r} is not a WordNet 3.0 sense key, such as 'bank%1:14:00::'")
        return Sense(lexicon, index)

    @property
    def key(self) -> str:
        """The sense key, which stays the same across most WordNet versions."""
        return self._lexicon.key(self.index)

    @property
    def sense_key(self) -> str:
        """The key, under the name that a tagged word has for it."""
        return self.key

    @property
    def lemma(self) -> str:
        """The lemma in lower case, with underscores."""
        return self._lexicon.entry_lemmas[self._entry]

    @property
    def pos(self) -> str:
        """`n`, `v`, `a` or `r`. With `offset`, it identifies the synset."""
        return POS[self._lexicon.synset_pos[self._synset]]

    @property
    def offset(self) -> int:
        """The synset's offset in WordNet 3.0."""
        return int(self._lexicon.synset_offset[self._synset])

    @property
    def number(self) -> int:
        """The position among the lemma's senses, from 1."""
        return self.index - self._lexicon.senses(self._entry).start + 1

    @property
    def name(self) -> str:
        """The synset's name, as in `dog.n.01`: its first lemma, and that lemma's sense number."""
        first = _first_sense(self._lexicon, self._synset)
        return f"{first.lemma}.{'s' if '%5' in first.key else first.pos}.{first.number:02}"

    @property
    def definition(self) -> str:
        """WordNet's definition."""
        return self._lexicon.definition(self._synset)

    @property
    def examples(self) -> tuple[str, ...]:
        """WordNet's examples."""
        return tuple(self._lexicon.examples(self._synset))

    @property
    def synonyms(self) -> tuple[str, ...]:
        """The synset's other lemmas."""
        members = self._lexicon.members(self._synset)
        return tuple(member for member in members if member.lower() != self.lemma)

    @property
    def supersense(self) -> str:
        """The lexicographer file, as in `noun.animal`."""
        return self._lexicon.supersenses[int(self._lexicon.synset_supersense[self._synset])]

    @property
    def hypernyms(self) -> tuple[Sense, ...]:
        """The synsets directly above, each as the sense of its first lemma."""
        above = self._lexicon.related(self._synset, "hypernym", "instance hypernym")
        return tuple(_first_sense(self._lexicon, synset) for synset in above)

    def to_nltk(self, wordnet: Any = None) -> Any:
        """NLTK's synset: in WordNet 3.0, or the one with this key in another NLTK reader.

        Raises:
            WordError: The other wordnet has no sense with this key.
        """
        return synset_by_key(self.key, wordnet)

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values, with hypernyms as sense keys."""
        values = {name: getattr(self, name) for name in _FIELDS}
        values["hypernyms"] = [hypernym.key for hypernym in self.hypernyms]
        return {name: list(v) if isinstance(v, tuple) else v for name, v in values.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sense) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return f"<Sense {self.key} {self.definition!r}>"

    @property
    def _entry(self) -> int:
        return int(self._lexicon.sense_entry[self.index])

    @property
    def _synset(self) -> int:
        return int(self._lexicon.sense_synset[self.index])


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class RankedSense(Sense):
    """A sense with its probability for one word in its context."""

    probability: float = field(kw_only=True)

    def to_dict(self) -> dict[str, Any]:
        """The fields as plain values."""
        return Sense.to_dict(self) | {"probability": self.probability}

    def __repr__(self) -> str:
        return f"<Sense {self.key} {self.probability:.2f} {self.definition!r}>"


def _first_sense(lexicon: Lexicon, synset: int) -> Sense:
    return Sense(lexicon, lexicon.sense_of(synset, lexicon.members(synset)[0]))
