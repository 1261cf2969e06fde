"""Keys and answers, in SENSEVAL's format and in the unified framework's.

senseval    item instance tag[/weight]... [!! comment]
unified     instance tag...
"""

import logging
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

from bnwsd.errors import InputError, OptionError
from bnwsd.scoring.lines import Line, PathLike, at_line, line_error, quoted, read_lines

_LAYOUTS = {"senseval": "item instance tag...", "unified": "instance tag..."}
FORMATS = tuple(_LAYOUTS)
NO_SENSE_TAGS = ("U", "P")
"""SENSEVAL's tags for an unassignable word and for a proper name."""

SENSE_KEY = re.compile(r"%[1-5]:(?P<supersense>\d\d):\d\d")
_SAMPLE = 1000
_MAX_WEIGHT = 1e300  # A line's weights must have a finite sum.

logger = logging.getLogger(__name__)


class Entry(NamedTuple):
    """A line of a key or of answers. `item` is empty in the unified format."""

    line: int
    item: str
    instance: str
    tags: tuple[str, ...]
    weights: tuple[float | None, ...]

    @property
    def name(self) -> str:
        """The instance as its line spells it."""
        return f"{self.item} {self.instance}" if self.item else self.instance


@dataclass(frozen=True, slots=True)
class TagFile:
    """An open key or answer file, whose entries can be read once."""

    path: PathLike
    format: str
    entries: Iterator[Entry]

    def instances(self, by_item: bool, is_key: bool, warnings: list[str]) -> dict[str, Entry]:
        """One entry for each instance, by its `name` or, without `by_item`, by its id alone.

        Repeated lines merge, but of SENSEVAL answers the first wins.
        """
        found: dict[str, Entry] = {}
        repeats: dict[str, list[Entry]] = {}
        for entry in self.entries:
            name = entry.name if by_item else entry.instance
            first = found.setdefault(name, entry)
            if first is entry:
                continue
            if first.item != entry.item:
                raise line_error(
                    self.path,
                    entry.line,
                    f"the id {quoted(name)} is also on line {first.line}, under another item; "
                    "instances are matched by id alone here, so each needs its own",
                )
            merges = is_key or self.format == "unified"
            if merges:
                repeats.setdefault(name, [first]).append(entry)
            if self.format == "senseval":
                outcome = "their tags are merged" if merges else "this answer is ignored"
                message = f"{quoted(entry.name)} is already on line {first.line}; {outcome}"
                warnings.append(at_line(self.path, entry.line, message))
        for name, entries in repeats.items():
            found[name] = entries[0]._replace(
                tags=tuple(tag for entry in entries for tag in entry.tags),
                weights=tuple(weight for entry in entries for weight in entry.weights),
            )
        return found


def read_key(path: PathLike, *, encoding: str = "utf-8") -> dict[str, tuple[str, ...]]:
    """The tags of each instance id in a key of either format, without weights or comments.

    Raises:
        InputError: The file is unreadable, empty or malformed, or two items share an id.
    """
    warnings: list[str] = []
    key = open_tags(path, None, encoding, is_key=True).instances(False, True, warnings)
    for warning in warnings:
        logger.warning("%s", warning)
    return {name: tuple(dict.fromkeys(entry.tags)) for name, entry in key.items()}


def open_tags(path: PathLike, file_format: str | None, encoding: str, is_key: bool) -> TagFile:
    """Open a key or answer file, and recognise its format unless that is given."""
    if file_format is not None and file_format not in FORMATS:
        raise OptionError(f"format must be one of {', '.join(FORMATS)}, not {file_format!r}")
    lines = read_lines(path, encoding)
    sample = list(islice(lines, _SAMPLE))
    if not sample:
        raise InputError(f"{path} is empty; it needs a line for each instance")
    lines = chain(sample, lines)
    if file_format is None:
        file_format = _format_by_sense_keys(sample)
        if file_format is None:
            file_format = _format_by_shape(path, sample)
        else:
            lines = _in_one_format(path, lines, file_format, is_key)
    return TagFile(path, file_format, (_entry(path, line, file_format) for line in lines))


def is_sense_key(tag: str) -> bool:
    """Whether a tag has the form of a WordNet sense key, of any version."""
    return SENSE_KEY.search(tag) is not None


def _line_format(fields: list[str]) -> str | None:
    """The format that a line's sense keys show: only a unified line has a tag in second place."""
    if len(fields) > 1 and is_sense_key(fields[1]):
        return "unified"
    if any(map(is_sense_key, fields[2:])):
        return "unified" if fields[1] in NO_SENSE_TAGS else "senseval"
    return None


def _format_by_sense_keys(sample: list[Line]) -> str | None:
    votes = [vote for _, fields in sample if (vote := _line_format(fields))]
    return max(dict.fromkeys(votes), key=votes.count, default=None)


def _format_by_shape(path: PathLike, sample: list[Line]) -> str:
    """The format of a file with other tags. A SENSEVAL line has three fields or more."""
    if 2 * sum(len(fields) < 3 for _, fields in sample) > len(sample):
        return "unified"
    firsts = {fields[0] for _, fields in sample}
    seconds = {tuple(fields[1:2]) for _, fields in sample}
    if len(seconds) < len(firsts) == len(sample):
        raise InputError(
            f"cannot tell whether the lines of {path} read `{_LAYOUTS['senseval']}` or "
            f"`{_LAYOUTS['unified']}`; pass --format senseval or --format unified to `bnwsd score`"
        )
    return "senseval"


def _in_one_format(
    path: PathLike, lines: Iterator[Line], file_format: str, is_key: bool
) -> Iterator[Line]:
    """Refuse lines that would be misread: the other format's, and a heading in a unified key."""
    for number, fields in lines:
        found = _line_format(fields)
        heading = (
            is_key and file_format == "unified" and not found and fields[-1] not in NO_SENSE_TAGS
        )
        if heading or found not in (file_format, None):
            layout = _LAYOUTS[file_format].replace("tag", "sense_key")
            message = f"expected `{layout}` as on the other lines, found {quoted(*fields)}"
            raise line_error(path, number, message)
        yield number, fields


def _entry(path: PathLike, line: Line, file_format: str) -> Entry:
    number, fields = line
    ids = 2 if file_format == "senseval" else 1
    if len(fields) <= ids:
        expected = f"`{_LAYOUTS[file_format]}`, separated by spaces or tabs"
        raise line_error(path, number, f"expected {expected}, found {quoted(*fields)}")
    tags, weights = zip(*[_weighted(path, number, field) for field in fields[ids:]], strict=True)
    return Entry(number, fields[0] if ids == 2 else "", fields[ids - 1], tags, weights)


def _weighted(path: PathLike, number: int, field: str) -> tuple[str, float | None]:
    tag, slash, rest = field.rpartition("/")
    if not slash or is_sense_key(rest):  # A lemma may hold a slash, as in km/h%1:28:00::.
        return field, None
    try:
        weight = float(rest)
    except ValueError:
        weight = math.nan
    if not (tag and 0 <= weight <= _MAX_WEIGHT):
        expected = "`tag/weight` with a weight from 0, such as 0.25"
        raise line_error(path, number, f"expected {expected}, found {quoted(field)}")
    return tag, weight
