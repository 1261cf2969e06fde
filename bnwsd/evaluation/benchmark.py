"""A corpus joined with its gold key: the instances, and the subsets that figures are given for."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from bnwsd import corpora
from bnwsd.arrays import Array
from bnwsd.errors import InputError
from bnwsd.lexicon import Lexicon
from bnwsd.scoring.keys import NO_SENSE_TAGS, is_sense_key, read_key
from bnwsd.scoring.lines import PathLike, line_error, quoted, read_lines
from bnwsd.scoring.scorer import require_shared
from bnwsd.text import POS, Target, Text

POS_NAMES = dict(zip(POS, ("nouns", "verbs", "adjectives", "adverbs"), strict=True))
FIRST, OTHER, UNSEEN = "first sense", "not first sense", "not in SemCor"

_IN_UNION = re.compile(r"(.+)\.d\d+\.s\d+\.t\d+")  # The framework's ALL prefixes each id.


@dataclass(frozen=True, slots=True)
class Instance:
    """An instance of the gold key.

    Attributes:
        id: The instance id.
        tags: The right tags, spelt as WordNet 3.0 does where it has them.
        senses: The lexicon's numbers for those of them that it has.
        target: The word in the corpus; None if only the key has this id.
        text: The index of the target's text, or -1.
    """

    id: str
    tags: frozenset[str]
    senses: tuple[int, ...]
    target: Target | None
    text: int


@dataclass(frozen=True, slots=True)
class Benchmark:
    """Texts to tag, and the instances that count. Arrays about it follow `instances`."""

    path: Path
    lexicon: Lexicon
    texts: tuple[Text, ...]
    instances: tuple[Instance, ...]

    def data_sets(self) -> dict[str, Array]:
        """A mask for each data set that the ids name; the file is one set if they name none."""
        own = self.path.name.removesuffix(".xml").removesuffix(".data")
        names = [
            named[1] if (named := _IN_UNION.fullmatch(instance.id)) else own
            for instance in self.instances
        ]
        return _masks(names, dict.fromkeys(names))

    def parts_of_speech(self) -> dict[str, Array]:
        """A mask for each part of speech: the corpus's, or else the first right sense's."""
        names = [POS_NAMES.get(self._pos(instance), "") for instance in self.instances]
        return _masks(names, POS_NAMES.values())

    def kinds_of_sense(self) -> dict[str, Array]:
        """Masks for a right first sense, for none, and for only senses with no tag count."""
        lexicon = self.lexicon
        firsts = set(lexicon.sense_offsets.tolist())
        senses = [instance.senses for instance in self.instances]
        known = np.array([bool(right) for right in senses])
        first = np.array([not firsts.isdisjoint(right) for right in senses])
        seen = np.array([any(lexicon.sense_count[sense] for sense in right) for right in senses])
        return {FIRST: first, OTHER: known & ~first, UNSEEN: known & ~seen}

    def clusters(self) -> Array:
        """A number for each text and lemma. Such instances tend to be right or wrong together."""
        numbers: dict[tuple[int, str], int] = {}
        names = [(instance.text, self._lemma(instance)) for instance in self.instances]
        return np.array([numbers.setdefault(name, len(numbers)) for name in names])

    def unknown_keys(self) -> list[str]:
        """The gold tags that WordNet 3.0 lacks, `U` and `P` aside."""
        tags = {tag for instance in self.instances for tag in instance.tags}
        return sorted(tag for tag in tags.difference(NO_SENSE_TAGS) if self.lexicon.find(tag) < 0)

    def lemma_source(self) -> str:
        """`gold` if every target has its lemma and part of speech, else `predicted` or `mixed`."""
        targets = [instance.target for instance in self.instances if instance.target]
        if all(target.lemma and target.pos for target in targets):
            return "gold"
        return "mixed" if any(target.lemma or target.pos for target in targets) else "predicted"

    def _pos(self, instance: Instance) -> str:
        if instance.target and instance.target.pos:
            return instance.target.pos
        synsets = [self.lexicon.sense_synset[sense] for sense in instance.senses]
        return POS[self.lexicon.synset_pos[synsets[0]]] if synsets else ""

    def _lemma(self, instance: Instance) -> str:
        if not instance.senses:
            return instance.id
        return self.lexicon.key(instance.senses[0]).partition("%")[0]


def load_benchmark(
    lexicon: Lexicon,
    data: PathLike,
    gold: PathLike,
    key_map: PathLike | None = None,
    encoding: str = "utf-8",
) -> Benchmark:
    """Read a corpus and its key, replacing the gold tags that a key map lists."""
    key = read_key(gold, encoding=encoding)
    replacements = {} if key_map is None else read_key_map(key_map, encoding)
    texts = tuple(corpora.read(data))
    targets: dict[str, tuple[Target | None, int]] = {}
    for number, text in enumerate(texts):
        for target in text.targets or ():
            targets.setdefault(target.id, (target, number))
    if not targets:
        raise InputError(f"{data} marks no instances; give a SENSEVAL, SemEval or unified XML file")
    require_shared(data, targets, gold, key)

    instances = []
    for name, given in key.items():
        tags = [new for tag in given for new in replacements.get(tag, (tag,))]
        senses = tuple(sense for sense in map(lexicon.find, tags) if sense >= 0)
        spelt = frozenset(spelling(lexicon, tag) for tag in tags)
        instances.append(Instance(name, spelt, senses, *targets.get(name, (None, -1))))
    if not any(instance.senses for instance in instances):
        raise InputError(
            f"no tag in {gold} is a WordNet 3.0 sense key; translate the tags with --key-map"
        )
    # Resampling follows this order, which therefore must not depend on the key's.
    position = {name: number for number, name in enumerate(targets)}
    instances.sort(key=lambda instance: (position.get(instance.id, len(position)), instance.id))
    return Benchmark(Path(data), lexicon, texts, tuple(instances))


def read_key_map(path: PathLike, encoding: str) -> Mapping[str, Sequence[str]]:
    """Read lines of `gold_tag sense_key...`. Lines for the same tag add up."""
    replacements: dict[str, list[str]] = {}
    for number, (tag, *keys) in read_lines(path, encoding):
        if not keys or not all(is_sense_key(key) or key in NO_SENSE_TAGS for key in keys):
            expected = "`gold_tag sense_key...`, separated by spaces or tabs"
            raise line_error(path, number, f"expected {expected}, found {quoted(tag, *keys)}")
        replacements.setdefault(tag, []).extend(keys)
    if not replacements:
        raise InputError(f"{path} is empty; a key map needs a line for each tag to replace")
    return replacements


def spelling(lexicon: Lexicon, tag: str) -> str:
    """A tag as WordNet 3.0 spells it, if it has it: some corpora write `%3` for `%5`."""
    sense = lexicon.find(tag)
    return tag if sense < 0 else lexicon.key(sense)


def _masks(names: list[str], order: Iterable[str]) -> dict[str, Array]:
    column = np.array(names)
    return {name: mask for name in order if (mask := column == name).any()}
