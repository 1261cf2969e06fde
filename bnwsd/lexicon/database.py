"""Reading WordNet's database files (wndb(5WN), senseidx(5WN)) into the lexicon's arrays."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np

from bnwsd.arrays import Array, offsets_of, pack_strings

POINTERS = {
    "@": "hypernym",
    "@i": "instance hypernym",
    "~": "hyponym",
    "~i": "instance hyponym",
    "!": "antonym",
    "#m": "member holonym",
    "#s": "substance holonym",
    "#p": "part holonym",
    "%m": "member meronym",
    "%s": "substance meronym",
    "%p": "part meronym",
    "=": "attribute",
    "+": "derivation",
    ";c": "topic domain",
    "-c": "topic member",
    ";r": "region domain",
    "-r": "region member",
    ";u": "usage domain",
    "-u": "usage member",
    "*": "entailment",
    ">": "cause",
    "^": "also see",
    "$": "verb group",
    "&": "similar",
    "<": "participle",
    "\\": "pertainym",
}
"""WordNet's pointer symbols and their names. Arrays hold a position in this order."""

FILE_SUFFIXES = ("noun", "verb", "adj", "adv")
_POS_OF_TYPE = {"n": 0, "v": 1, "a": 2, "s": 2, "r": 3, "1": 0, "2": 1, "3": 2, "5": 2, "4": 3}
_POSITION_MARKER = re.compile(r"\((?:a|p|ip)\)$")


@dataclass(frozen=True, slots=True)
class _Synset:
    pos: int
    offset: int
    supersense: int
    spellings: list[str]
    pointers: list[tuple[str, int, int]]
    frames: list[tuple[int, int]]
    gloss: str

    def frame_bits(self, spelling: str) -> int:
        member = self.spellings.index(spelling) + 1
        return sum({1 << frame for frame, word in self.frames if word in (0, member)})


def read_database(folder: Path) -> dict[str, Array]:
    """The arrays of `Lexicon`, from a folder of WordNet's files."""
    synsets = [
        _parse_synset(line)
        for suffix in FILE_SUFFIXES
        for line in _lines(folder / f"data.{suffix}")
    ]
    index = {(synset.pos, synset.offset): number for number, synset in enumerate(synsets)}
    kinds = {symbol: number for number, symbol in enumerate(POINTERS)}
    pointers = [pointer for synset in synsets for pointer in synset.pointers]
    glosses = [synset.gloss for synset in synsets]
    return {
        "synset_pos": np.array([synset.pos for synset in synsets], np.int8),
        "synset_offset": np.array([synset.offset for synset in synsets], np.int32),
        "synset_supersense": np.array([synset.supersense for synset in synsets], np.int8),
        "pointer_offsets": offsets_of([len(synset.pointers) for synset in synsets]),
        "pointer_kind": np.array([kinds[symbol] for symbol, _, _ in pointers], np.int8),
        "pointer_target": np.array([index[pos, offset] for _, pos, offset in pointers], np.int32),
        **_strings("glosses", glosses),
        **_strings("members", [" ".join(synset.spellings) for synset in synsets]),
        "supersenses": pack_strings(line.split()[1] for line in _lines(folder / "lexnames")),
        "exceptions": pack_strings(
            f"{pos} {line}"
            for pos, suffix in enumerate(FILE_SUFFIXES)
            for line in _lines(folder / f"{suffix}.exc")
        ),
        **_read_senses(folder, synsets, index),
    }


def _read_senses(
    folder: Path, synsets: list[_Synset], index: dict[tuple[int, int], int]
) -> dict[str, Array]:
    rows = []
    for line in _lines(folder / "index.sense"):
        key, offset, number, count = line.split()
        lemma, _, rest = key.partition("%")
        pos = _POS_OF_TYPE[rest[0]]
        rows.append((pos, lemma, int(number), key, index[pos, int(offset)], int(count)))
    rows.sort()
    entries = [(entry, len(list(senses))) for entry, senses in groupby(rows, lambda row: row[:2])]
    # A synset may list one lemma in two cases, as "earth" and "Earth"; the lower case wins.
    spellings = [
        max(word for word in synsets[synset].spellings if word.lower() == lemma)
        for _, lemma, _, _, synset, _ in rows
    ]
    spelled = list(zip(rows, spellings, strict=True))
    return {
        "entry_pos": np.array([pos for (pos, _), _ in entries], np.int8),
        "entry_lemmas": pack_strings(lemma for (_, lemma), _ in entries),
        "sense_offsets": offsets_of([size for _, size in entries]),
        **_strings("keys", [row[3] for row in rows]),
        "sense_synset": np.array([row[4] for row in rows], np.int64),
        "sense_count": np.array([row[5] for row in rows], np.int32),
        "sense_capitalised": np.array([word != word.lower() for word in spellings]),
        "sense_frames": np.array([synsets[row[4]].frame_bits(word) for row, word in spelled]),
    }


def _parse_synset(line: str) -> _Synset:
    columns, _, gloss = line.partition("|")
    fields = columns.split()
    at_pointers = 5 + 2 * int(fields[3], 16)
    at_frames = at_pointers + 4 * int(fields[at_pointers - 1])
    return _Synset(
        pos=_POS_OF_TYPE[fields[2]],
        offset=int(fields[0]),
        supersense=int(fields[1]),
        spellings=[_POSITION_MARKER.sub("", word) for word in fields[4 : at_pointers - 1 : 2]],
        pointers=[
            (fields[at], _POS_OF_TYPE[fields[at + 2]], int(fields[at + 1]))
            for at in range(at_pointers, at_frames, 4)
        ],
        frames=[
            (int(fields[at + 1]), int(fields[at + 2], 16))
            for at in range(at_frames + 1, len(fields), 3)
        ],
        gloss=gloss.strip(),
    )


def _strings(name: str, strings: list[str]) -> dict[str, Array]:
    """Strings that can be read one at a time, without unpacking the rest."""
    lengths = [len(string.encode()) + 1 for string in strings]
    return {name: pack_strings(strings), f"{name}_offsets": offsets_of(lengths)}


def _lines(path: Path) -> Iterator[str]:
    """A file's lines, less the licence, which is indented."""
    return (line for line in path.read_text("utf-8").splitlines() if line[:1].strip())
