"""SENSEVAL's sense map, the hierarchy of tags behind coarse and mixed scoring."""

import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby

from bnwsd.errors import InputError
from bnwsd.scoring.lines import PathLike, at_line, line_error, quoted, read_lines

_MAX_DIGITS = 9
_INITIALS = re.compile("[a-z]{2}")


@dataclass(frozen=True, slots=True)
class SenseMap:
    """Each tag's ancestors, nearest first, with P(tag | ancestor) = 1 / ∏ children on the way."""

    ancestors: Mapping[str, Mapping[str, float]]

    def top(self, tag: str) -> str:
        """A tag's coarsest ancestor, or the tag itself."""
        return [tag, *self.ancestors.get(tag, ())][-1]

    def mentions(self, tags: Iterable[str]) -> bool:
        """Whether any of these tags has a line, or is an ancestor on one."""
        return not set(self.ancestors).union(*self.ancestors.values()).isdisjoint(tags)

    def as_scorer2_reads_it(self) -> "SenseMap":
        """The map less the lines that `scorer2` overlooks because the file is not sorted.

        It bisects the lines as they stand: all of them or, for a tag that starts with two
        lower-case letters, the last run of lines that start with those.
        """
        tags = list(self.ancestors)
        runs, start = {}, 0
        for initials, run in groupby(tags, _initials):
            end = start + len(list(run))
            runs[initials], start = (start, end), end
        runs[""] = (0, len(tags))

        def is_found(tag: str) -> bool:
            low, high = runs[_initials(tag)]
            middle = -1
            while middle != (middle := (low + high) // 2):
                if tags[middle] == tag:
                    return True
                low, high = (middle, high) if tag > tags[middle] else (low, middle)
            return False

        return SenseMap({tag: above for tag, above in self.ancestors.items() if is_found(tag)})

    def mixed_credits(self, tags: Collection[str], key: Collection[str]) -> dict[str, float]:
        """What each tag earns: 1 at or below a key tag, else ∑ P(key tag | tag), at most 1."""
        above = summed(pair for right in key for pair in self.ancestors.get(right, {}).items())
        return {
            tag: 1.0
            if any(subsumer in key for subsumer in (tag, *self.ancestors.get(tag, ())))
            else min(above.get(tag, 0.0), 1.0)
            for tag in tags
        }


def read_sense_map(path: PathLike, encoding: str, warnings: list[str]) -> SenseMap:
    """Read lines of `tag [n parent [n grandparent]...]`, where n counts that parent's children."""
    ancestors: dict[str, dict[str, float]] = {}
    for number, fields in read_lines(path, encoding):
        tag, counts, parents = fields[0], fields[1::2], fields[2::2]
        if len(counts) != len(parents) or not all(map(_is_count, counts)):
            expected = "`tag [n parent [n grandparent]]`, with n a whole number from 1"
            raise line_error(path, number, f"expected {expected}, found {quoted(*fields)}")
        probability, chain = 1.0, {}
        for count, parent in zip(counts, parents, strict=True):
            probability /= int(count)
            chain[parent] = probability
        if ancestors.setdefault(tag, chain) != chain:
            message = f"{quoted(tag)} has other parents on an earlier line; this one is ignored"
            warnings.append(at_line(path, number, message))
    if not ancestors:
        raise InputError(f"{path} is empty; a sense map needs a line for each tag")
    return SenseMap(ancestors)


def summed(weighted: Iterable[tuple[str, float]]) -> dict[str, float]:
    """The total weight of each tag."""
    totals: dict[str, float] = {}
    for tag, weight in weighted:
        totals[tag] = totals.get(tag, 0.0) + weight
    return totals


def _initials(tag: str) -> str:
    return tag[:2] if _INITIALS.match(tag) else ""


def _is_count(field: str) -> bool:
    return field.isdecimal() and len(field) <= _MAX_DIGITS and int(field) >= 1
