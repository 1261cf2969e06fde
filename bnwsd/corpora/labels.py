"""Targets that a sense key labels. The key gives their lemma and part of speech."""

import re
from collections.abc import Sequence

from bnwsd.errors import InputError
from bnwsd.text import Span, Target

_KEY = re.compile(r"[^%\s]+%[1-5]:\d\d:\d\d:[^:\s]*:\d*")
_POS_OF_TYPE = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}


def lemma_and_pos(key: str) -> tuple[str, str | None]:
    """What a sense key says of its word."""
    lemma, _, rest = key.partition("%")
    return lemma.lower(), _POS_OF_TYPE.get(rest[:1])


def labelled_target(
    document: str, parts: tuple[Span, ...], keys: Sequence[object], place: str
) -> Target:
    """A word with the keys that a user gave it, of which there is at least one."""
    senses = tuple(str(key).strip() for key in keys)
    for key in senses:
        if not _KEY.fullmatch(key):
            raise InputError(f"{place}: {key[:60]!r} is not a sense key, such as 'bank%1:14:00::'")
    name = instance_id(document, parts[0][0], parts[-1][1])
    return Target(name, parts, *lemma_and_pos(senses[0]), document, senses)


def instance_id(document: str, start: int, end: int) -> str:
    """An id for a word of a text that has no instances."""
    return f"{document}:{start}-{end}"
