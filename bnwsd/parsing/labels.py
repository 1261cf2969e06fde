"""From spaCy's columns of tags, dependencies and heads to ours."""

import functools
from collections.abc import Sequence
from itertools import count

import numpy as np

from bnwsd.arrays import Array
from bnwsd.batch import DEPS, TAGS
from bnwsd.parsing.syntax import UNKNOWN

LABELLED = ("TAG", "DEP", "HEAD")


def parse_of(columns: Array) -> tuple[Array, Array, Array]:
    """[token] tags, dependencies and heads, from [3, token] spaCy's `LABELLED` attributes.

    A missing label is `UNKNOWN`, and so is a foreign tag. A foreign dependency is the first.
    """
    tag, dep, step = columns
    heads = np.arange(len(step)) + step.view(np.int64)
    return _indices(tag, TAGS, UNKNOWN), _indices(dep, DEPS, 0), heads


def _indices(ids: Array, labels: Sequence[str], foreign: int) -> Array:
    known, indices = _slots(labels)
    slot = (ids % len(known)).view(np.int64)
    return np.where(known[slot] == ids, indices[slot], foreign)


@functools.cache
def _slots(labels: Sequence[str]) -> tuple[Array, Array]:
    """A label's id, which is the same in every vocabulary, and its index, at id % len."""
    from spacy.strings import get_string_id

    ids = [get_string_id(label) for label in ("", *labels)]
    size = next(size for size in count(len(ids)) if len({id_ % size for id_ in ids}) == len(ids))
    known, indices = np.zeros(size, np.uint64), np.zeros(size, np.int64)
    for index, id_ in enumerate(ids, UNKNOWN):
        known[id_ % size], indices[id_ % size] = id_, index
    return known, indices
