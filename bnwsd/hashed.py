"""A sparse table of numbers under 32-bit hashed keys, for lookups from compiled loops.

A key for a pair of things is the XOR of their hashes, each salted by its role. Two of a million
keys collide about once in four thousand lookups, which the models that use the table tolerate.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

import numpy as np

from bnwsd.arrays import Array
from bnwsd.compiled import helper, kernel

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_BUCKET_BITS = 4  # A bucket holds at most 2 to this power of entries.


def hashed(salt: int, *columns: Array) -> Array:
    """A well-mixed 32-bit hash of each row of some integer columns."""
    state = np.full(np.shape(columns[0]), salt + 1, np.uint64)
    for column in (*columns, np.zeros((), np.uint64)):
        state *= _MULTIPLIER
        state ^= state >> np.uint64(29)
        state += column.astype(np.uint64)
    return ((state * _MULTIPLIER) >> np.uint64(32)).astype(np.uint32)


@dataclass(frozen=True, slots=True)
class HashedTable:
    """Sorted keys and their values.

    Attributes:
        keys: [entry] uint32, increasing.
        values: [entry]
        buckets: [bucket + 1] cuts the entries by the leading bits of their keys.
    """

    keys: Array
    values: Array
    buckets: Array

    @classmethod
    def build(cls, keys: Array, values: Array) -> "HashedTable":
        """A table in which the values of equal keys are added up."""
        # The key 0 is always there, so that a search has an entry to end on.
        unique, inverse = np.unique(np.append(keys, np.uint32(0)), return_inverse=True)
        sums = np.bincount(inverse[:-1], values, len(unique))
        if values.dtype.kind == "i":
            sums = sums.clip(np.iinfo(values.dtype).min, np.iinfo(values.dtype).max)
        for bits in count(max(len(unique).bit_length() - 2, 0)):
            buckets = np.searchsorted(unique, np.arange(2**bits + 1) << (32 - bits))
            if np.diff(buckets).max() <= 2**_BUCKET_BITS:
                break
        return cls(unique, sums.astype(values.dtype), buckets.astype(np.uint32))

    def plus(self, other: "HashedTable") -> "HashedTable":
        """The sum of two tables."""
        return self.build(np.append(self.keys, other.keys), np.append(self.values, other.values))

    def subset(self, entries: Array) -> "HashedTable":
        """Only the given entries."""
        return self.build(self.keys[entries], self.values[entries])

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], name: str) -> "HashedTable":
        """The table that `to_arrays` stored."""
        return cls(arrays[f"{name}_keys"], arrays[f"{name}_values"], arrays[f"{name}_buckets"])

    def to_arrays(self, name: str) -> dict[str, Array]:
        """The table as arrays for the store."""
        fields = {"keys": self.keys, "values": self.values, "buckets": self.buckets}
        return {f"{name}_{field}": array for field, array in fields.items()}

    def is_sound(self) -> bool:
        """Whether lookups stay inside the arrays, which compiled loops do not check."""
        types = self.keys.dtype == self.buckets.dtype == np.uint32
        sizes = len(self.values) == len(self.keys) > 0 and (len(self.buckets) - 1).bit_count() == 1
        return bool(types and sizes and len(self.buckets) > 1)

    def positions(self, keys: Array) -> Array:
        """The entry of each key, or -1."""
        return _positions(self.keys, self.buckets, self._shift, keys)

    def get(self, keys: Array) -> Array:
        """The value of each key, or 0."""
        positions = self.positions(keys)
        found: Array = self.values[positions] * (positions >= 0)
        return found

    def get_pairs(self, left: Array, left_rows: Array, right: Array, right_rows: Array) -> Array:
        """[i] the value of left[left_rows[i]] ^ right[right_rows[i]]; 0 if either half is 0."""
        table = (self.keys, self.buckets, self._shift)
        return _pair_values(*table, self.values, left, left_rows, right, right_rows)

    def cross_sums(self, left: Array, right: Array, starts: Array, ends: Array) -> Array:
        """[i] the sum of the whole values of left[i, a] ^ right[b], for starts ≤ b < ends."""
        table = (self.keys, self.buckets, self._shift)
        return _cross_sums(*table, self.values, left, right, starts, ends)

    @property
    def _shift(self) -> int:
        return 33 - (len(self.buckets) - 1).bit_length()


@helper
def _nearest(keys: Array, buckets: Array, shift: int, key: int) -> int:
    """The entry that has the key, if any has: a binary search of its bucket, without branches."""
    last = len(keys) - 1
    entry = int(buckets[key >> shift])
    for bit in range(_BUCKET_BITS - 1, -1, -1):
        # An unsigned index spares the compiled loop its test for negative ones.
        entry += int(keys[np.uint32(min(entry + (1 << bit), last))] <= key) << bit
    return min(entry, last)


@kernel
def _positions(keys: Array, buckets: Array, shift: int, wanted: Array) -> Array:
    positions = np.empty(len(wanted), np.int32)
    for i in range(len(wanted)):
        entry = _nearest(keys, buckets, shift, int(wanted[i]))
        positions[i] = entry if keys[entry] == wanted[i] else -1
    return positions


@kernel
def _pair_values(
    keys: Array,
    buckets: Array,
    shift: int,
    values: Array,
    left: Array,
    left_rows: Array,
    right: Array,
    right_rows: Array,
) -> Array:
    found = np.zeros(len(left_rows))
    for i in range(len(found)):
        one, other = int(left[left_rows[i]]), int(right[right_rows[i]])
        if one and other:
            entry = _nearest(keys, buckets, shift, one ^ other)
            found[i] = float(values[entry]) * int(keys[entry] == one ^ other)
    return found


@kernel
def _cross_sums(
    keys: Array,
    buckets: Array,
    shift: int,
    values: Array,
    left: Array,
    right: Array,
    starts: Array,
    ends: Array,
) -> Array:
    sums = np.zeros(len(left))
    for i in range(len(left)):
        total = 0
        for one in left[i]:
            for other in right[starts[i] : ends[i]]:
                key = int(one ^ other)
                entry = _nearest(keys, buckets, shift, key)
                total += int(values[entry]) * int(keys[entry] == key)
        sums[i] = total
    return sums
