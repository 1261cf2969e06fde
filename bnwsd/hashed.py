"""A sparse table of numbers under 32-bit hashed keys, for lookups from compiled loops.

A key for a pair of things is the XOR of their hashes, each salted by its role. Two of a million
keys collide about once in four thousand lookups, which the models that use the table tolerate.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import NamedTuple

import numpy as np

from bnwsd.arrays import Array
from bnwsd.compiled import inlined, kernel, unsigned

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_BUCKET_BITS = 4  # A bucket holds at most 2 to this power of entries.
_SIEVE_BITS = 3  # The sieve has at least 2 to this power of bits for each entry.
_PENDING = 2048  # Searches wait until there are this many, so that they overlap in the processor.


def hashed(salt: int, *columns: Array) -> Array:
    """A well-mixed 32-bit hash of each row of some integer columns."""
    state = np.full(1, salt + 1, np.uint64)
    for column in columns:
        state = _stirred(state) + column.astype(np.int64, copy=False).view(np.uint64)
    return ((_stirred(state) * _MULTIPLIER) >> np.uint64(32)).astype(np.uint32)


def _stirred(state: Array) -> Array:
    state *= _MULTIPLIER
    state ^= state >> np.uint64(29)
    return state


class _Search(NamedTuple):
    """A table as the kernels take it.

    Attributes:
        sieve: A bit for each ending of a key, set if the table has such a key. It is small enough
            to stay in the cache, and spares most missing keys a search.
        keys: The keys, then a bucket's length of repeats of the last.
        values: The values, extended in the same way.
        buckets: As in `HashedTable`.
        shift: From a key to its bucket.
    """

    sieve: Array
    keys: Array
    values: Array
    buckets: Array
    shift: int


@dataclass(frozen=True)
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
        return bool(
            types and sizes and len(self.buckets) > 1 and self.buckets.max() <= len(self.keys)
        )

    def positions(self, keys: Array) -> Array:
        """The entry of each key, or -1."""
        return _positions(self._search, keys).clip(max=len(self.keys) - 1)

    def get(self, keys: Array) -> Array:
        """The value of each key, or 0."""
        return _values(self._search, keys)

    def find_pairs(
        self, left: Array, left_offsets: Array, right: Array, right_offsets: Array, pairs: int
    ) -> tuple[Array, Array]:
        """Look up left[a] ^ right[b] for each a and then each b of the same row, but no half of 0.

        Returns:
            The places among all the `pairs` that may have a value, and those values.
        """
        places, keys = _sifted(self._search.sieve, left, left_offsets, right, right_offsets, pairs)
        return places, self.get(keys)

    def cross_sums(self, left: Array, right: Array, starts: Array, ends: Array) -> Array:
        """[i] the sum of the values of left[i, a] ^ right[b], for starts ≤ b < ends."""
        room = _PENDING + left.shape[1] * int((ends - starts).max(initial=0))
        return _cross_sums(self._search, left, right, starts, ends, room)

    @cached_property
    def _search(self) -> _Search:
        sieve = np.zeros(1 << len(self.keys).bit_length() + _SIEVE_BITS, bool)
        sieve[self.keys & len(sieve) - 1] = True
        return _Search(
            np.packbits(sieve, bitorder="little"),
            np.pad(self.keys, (0, 2**_BUCKET_BITS), "edge"),
            np.pad(self.values, (0, 2**_BUCKET_BITS), "edge"),
            np.array(self.buckets),
            33 - (len(self.buckets) - 1).bit_length(),
        )


@inlined
def _passes(sieve: Array, key: int) -> int:
    """1 if the table may have the key, and 0 if not."""
    return int(sieve[unsigned(key >> 3 & len(sieve) - 1)]) >> (key & 7) & 1


@inlined
def _nearest(table: _Search, key: int) -> int:
    """The entry that has the key, if any has: a binary search of its bucket, without branches."""
    entry = int(table.buckets[unsigned(key >> table.shift)])
    for bit in range(_BUCKET_BITS - 1, -1, -1):
        entry += int(table.keys[unsigned(entry + (1 << bit))] <= key) << bit
    return entry


@inlined
def _value(table: _Search, key: int) -> float:
    entry = unsigned(_nearest(table, key))
    return float(table.values[entry]) * int(table.keys[entry] == key)


@kernel
def _positions(table: _Search, keys: Array) -> Array:
    positions = np.empty(len(keys), np.int32)
    for i in range(len(keys)):
        entry = _nearest(table, int(keys[i]))
        positions[i] = entry if table.keys[entry] == keys[i] else -1
    return positions


@kernel
def _values(table: _Search, keys: Array) -> Array:
    values = np.empty(len(keys))
    for i in range(len(keys)):
        values[i] = _value(table, int(keys[i]))
    return values


@kernel
def _sifted(
    sieve: Array, left: Array, left_offsets: Array, right: Array, right_offsets: Array, pairs: int
) -> tuple[Array, Array]:
    places, keys = np.empty(pairs, np.uint32), np.empty(pairs, np.uint32)
    place, found = 0, 0
    for row in range(len(left_offsets) - 1):
        first, size = right_offsets[row], right_offsets[row + 1] - right_offsets[row]
        for a in range(left_offsets[row], left_offsets[row + 1]):
            one = int(left[unsigned(a)])
            if one != 0:
                for b in range(size):
                    other = int(right[unsigned(first + b)])
                    places[unsigned(found)], keys[unsigned(found)] = place + b, one ^ other
                    found += _passes(sieve, one ^ other) & (other != 0)
            place += size
    return places[:found], keys[:found]


@kernel
def _cross_sums(
    table: _Search, left: Array, right: Array, starts: Array, ends: Array, room: int
) -> Array:
    sums = np.zeros(len(left))
    owners, keys = np.empty(room, np.uint32), np.empty(room, np.uint32)
    pending = 0
    for i in range(len(left)):
        for a in range(left.shape[1]):
            one = int(left[i, a])
            for b in range(starts[i], ends[i]):
                key = one ^ int(right[unsigned(b)])
                owners[unsigned(pending)], keys[unsigned(pending)] = i, key
                pending += _passes(table.sieve, key)
        if pending >= _PENDING or i == len(left) - 1:
            for j in range(pending):
                sums[owners[j]] += _value(table, int(keys[j]))
            pending = 0
    return sums
