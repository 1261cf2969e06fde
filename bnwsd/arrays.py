"""Ragged arrays: flat values cut into rows by `offsets`, row i being offsets[i]:offsets[i + 1]."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def offsets_of(lengths: Array | Sequence[int]) -> Array:
    """The offsets of rows with these lengths."""
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=offsets[1:])
    return offsets


def rows_of(offsets: Array) -> Array:
    """The row of each value."""
    return spread(np.arange(len(offsets) - 1), offsets)


def gather(offsets: Array, rows: Array) -> tuple[Array, Array]:
    """Select rows. Returns the selection's offsets, and the index of each of its values."""
    starts = offsets[rows]
    return runs(starts, offsets[rows + 1] - starts)


def runs(starts: Array, lengths: Array) -> tuple[Array, Array]:
    """Rows of consecutive numbers with these starts and lengths: their offsets, and the numbers."""
    offsets = offsets_of(lengths)
    return offsets, np.arange(offsets[-1]) + (starts - offsets[:-1]).repeat(lengths)


def spread(values: Array, offsets: Array) -> Array:
    """Repeat each row's one value for every position in the row."""
    return values.repeat(offsets[1:] - offsets[:-1], axis=0)


def row_sums(values: Array, offsets: Array) -> Array:
    """The sum of each row along the first axis; zero for an empty row."""
    sums = np.zeros((len(offsets) - 1, *values.shape[1:]), values.dtype)
    filled = offsets[1:] > offsets[:-1]
    sums[filled] = np.add.reduceat(values, offsets[:-1][filled], axis=0)
    return sums


def log_normalise(scores: Array, offsets: Array) -> Array:
    """The log-softmax of each row. No row may be empty."""
    shifted: Array = scores - spread(np.maximum.reduceat(scores, offsets[:-1]), offsets)
    shifted -= spread(np.log(np.add.reduceat(np.exp(shifted), offsets[:-1])), offsets)
    return shifted


def row_argmax(values: Array, offsets: Array) -> Array:
    """The flat index of each row's first largest value. No row may be empty."""
    largest = values == spread(np.maximum.reduceat(values, offsets[:-1]), offsets)
    index = np.where(largest, np.arange(len(values)), len(values))
    return np.minimum.reduceat(index, offsets[:-1])


def pack_strings(strings: Iterable[str]) -> Array:
    """Strings without line feeds, as one array of bytes that the store can hold."""
    return np.frombuffer("\n".join([*strings, ""]).encode(errors="replace"), np.uint8)


def unpack_strings(packed: Array) -> list[str]:
    """The inverse of `pack_strings`."""
    return packed.tobytes().decode().split("\n")[:-1]
