"""The lexicon: entries, senses and synsets by number.

An *entry* is a lemma with a part of speech. Its senses are numbered consecutively, in WordNet's
order. Synsets are numbered by part of speech, then offset. Stored parameters use these numbers.
"""

import functools
import re
import threading
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import numpy as np

from bnwsd import resources, store
from bnwsd.arrays import Array, gather, offsets_of, rows_of, unpack_strings
from bnwsd.errors import ModelError, ResourceError
from bnwsd.lexicon.database import POINTERS, read_database
from bnwsd.text import POS

_CACHE = "lexicon-1.npz"
_WORDNET_30 = (117_659, 206_941, 15_300_051)  # Synsets, senses and the largest offset.
_EXAMPLE = re.compile(r'"([^"]*)"')
_FIRST_EXAMPLE = re.compile(r'[;:,]\s*(?:e\.g\.,?\s*)?"')
_lock = threading.Lock()


class Lexicon:
    """WordNet, safe to share between threads.

    Attributes:
        entry_lemmas: [entry] in lower case, with underscores; sorted within a part of speech.
        entry_pos: [entry] index into `POS`.
        sense_offsets: [entry + 1] cuts the senses into entries.
        sense_synset: [sense] its synset.
        sense_count: [sense] its tags in WordNet's concordances, as `index.sense` has them.
        sense_capitalised: [sense] whether WordNet spells it with a capital, as it does names.
        sense_frames: [sense] a bit for each verb frame that it takes.
        synset_pos: [synset] index into `POS`.
        synset_offset: [synset] its offset in WordNet's data file.
        synset_supersense: [synset] index into `supersenses`.
        supersenses: The names of the lexicographer files.
    """

    def __init__(self, arrays: Mapping[str, Array]) -> None:
        self._arrays = arrays
        self.entry_lemmas = unpack_strings(arrays["entry_lemmas"])
        self.entry_pos = arrays["entry_pos"]
        self.sense_offsets = arrays["sense_offsets"]
        self.sense_synset = arrays["sense_synset"]
        self.sense_count = arrays["sense_count"]
        self.sense_capitalised = arrays["sense_capitalised"]
        self.sense_frames = arrays["sense_frames"]
        self.synset_pos = arrays["synset_pos"]
        self.synset_offset = arrays["synset_offset"]
        self.synset_supersense = arrays["synset_supersense"]
        self.supersenses = unpack_strings(arrays["supersenses"])
        self._pos_offsets = np.searchsorted(self.entry_pos, range(len(POS) + 1)).tolist()

    def __reduce__(self) -> tuple[Callable[[], "Lexicon"], tuple[()]]:
        return load_lexicon, ()

    @functools.cached_property
    def sense_entry(self) -> Array:
        """[sense] its entry."""
        return rows_of(self.sense_offsets)

    @functools.cached_property
    def exceptions(self) -> tuple[dict[str, list[str]], ...]:
        """For each part of speech, the lemmas of irregular forms."""
        tables: tuple[dict[str, list[str]], ...] = tuple({} for _ in POS)
        for line in unpack_strings(self._arrays["exceptions"]):
            pos, form, *lemmas = line.split()
            tables[int(pos)].setdefault(form, []).extend(lemmas)
        return tables

    def entry(self, lemma: str, pos: int) -> int:
        """The entry of a lemma as `entry_lemmas` spells it, or -1."""
        low, high = self._pos_offsets[pos], self._pos_offsets[pos + 1]
        entry = bisect_left(self.entry_lemmas, lemma, low, high)
        return entry if entry < high and self.entry_lemmas[entry] == lemma else -1

    def senses(self, entry: int) -> range:
        """An entry's senses."""
        return range(self.sense_offsets[entry], self.sense_offsets[entry + 1])

    def find(self, key: str) -> int:
        """The sense with this key, or -1. Satellites may be written `%3`, and heads marked."""
        lemma, _, rest = re.sub(r"\((?:a|p|ip)\)", "", key.lower()).partition("%")
        pos = {"1": 0, "2": 1, "3": 2, "4": 3, "5": 2}.get(rest[:1])
        entry = -1 if pos is None else self.entry(lemma, pos)
        senses = self.senses(entry) if entry >= 0 else ()
        return next((s for s in senses if self.key(s)[len(lemma) + 2 :] == rest[1:]), -1)

    def key(self, sense: int) -> str:
        """A sense's key."""
        return self._string("keys", sense)

    def keys(self, senses: Array) -> list[str]:
        """Many senses' keys."""
        return unpack_strings(self._arrays["keys"][gather(self._arrays["keys_offsets"], senses)[1]])

    def members(self, synset: int) -> list[str]:
        """A synset's lemmas in their own case, with underscores."""
        return self._string("members", synset).split()

    def sense_of(self, synset: int, lemma: str) -> int:
        """The sense of one of a synset's `members`."""
        senses = self.senses(self.entry(lemma.lower(), self.synset_pos[synset]))
        return next(sense for sense in senses if self.sense_synset[sense] == synset)

    def definition(self, synset: int) -> str:
        """A synset's gloss, less its examples."""
        return _FIRST_EXAMPLE.split(self._string("glosses", synset), 1)[0].strip(" ;")

    def examples(self, synset: int) -> list[str]:
        """The examples in a synset's gloss."""
        rest = self._string("glosses", synset)[len(self.definition(synset)) :]
        return [example.strip() for example in _EXAMPLE.findall(rest) if example.strip()]

    def relatives(self, *relations: str) -> tuple[Array, Array]:
        """Each synset's relatives by the named `POINTERS`: [synset + 1] offsets, and synsets."""
        wanted = np.isin(self._arrays["pointer_kind"], _pointer_kinds(relations))
        offsets = offsets_of(wanted)[self._arrays["pointer_offsets"]]
        return offsets, self._arrays["pointer_target"][wanted].astype(np.int64)

    def related(self, synset: int, *relations: str) -> list[int]:
        """One synset's relatives by the named `POINTERS`."""
        pointers = slice(*self._arrays["pointer_offsets"][synset : synset + 2])
        wanted = np.isin(self._arrays["pointer_kind"][pointers], _pointer_kinds(relations))
        return list(dict.fromkeys(self._arrays["pointer_target"][pointers][wanted].tolist()))

    def _string(self, name: str, index: int) -> str:
        offsets = self._arrays[f"{name}_offsets"]
        return str(self._arrays[name].data[offsets[index] : offsets[index + 1] - 1], "utf-8")


def load_lexicon() -> Lexicon:
    """WordNet 3.0, fetched and turned into arrays on first need, and loaded once a process."""
    with _lock:
        return _load(resources.home() / _CACHE)


@functools.cache
def _load(cache: Path) -> Lexicon:
    try:
        return Lexicon(store.load(cache, "lexicon").arrays)
    except ModelError:
        folder = resources.wordnet_folder()
    remedy = "remove that folder and run `bnwsd download`"
    try:
        arrays = read_database(folder)
    except (OSError, ValueError, LookupError) as error:
        raise ResourceError(f"WordNet in {folder} is damaged ({error}); {remedy}") from error
    offsets = arrays["synset_offset"]
    if (len(offsets), len(arrays["sense_synset"]), offsets.max(initial=0)) != _WORDNET_30:
        raise ResourceError(f"{folder} does not hold Princeton's WordNet 3.0; {remedy}")
    try:
        store.save(cache, "lexicon", arrays, {})
    except OSError as error:
        raise ResourceError(
            f"cannot write {cache} ({error.strerror}); set BNWSD_HOME to a writable folder"
        ) from error
    return Lexicon(store.load(cache, "lexicon").arrays)


def _pointer_kinds(relations: Iterable[str]) -> list[int]:
    names = list(POINTERS.values())
    return [names.index(relation) for relation in relations]
