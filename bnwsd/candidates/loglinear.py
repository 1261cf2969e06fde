"""A log-linear choice among options, with hashed conjunctions of small integer attributes."""

import functools
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain

import numpy as np

from bnwsd.arrays import Array, log_normalise, offsets_of
from bnwsd.compiled import kernel

BITS = 19
WEIGHTS = 1 << BITS
NO_ENTRY = -1
"""The option that a word has no sense, or that some words are no multiword."""


class Templates:
    """Conjunctions of named attributes, written as in "pos+tag pos+tag+dep"."""

    def __init__(self, family: str, templates: str) -> None:
        conjunctions = [template.split("+") for template in templates.split()]
        self._names = sorted(set(chain.from_iterable(conjunctions)))
        self._factors = np.array([[_odd(name)] for name in self._names])
        self._salts = np.array([_odd(f"{family} {template}") for template in templates.split()])
        self._offsets = offsets_of([len(names) for names in conjunctions])
        self._members = np.array(list(map(self._names.index, chain.from_iterable(conjunctions))))

    def hashed(self, attributes: Mapping[str, Array]) -> Array:
        """[template, option] the index of each conjunction's weight, by multiply-shift hashing."""
        mixed = np.array([attributes[name] for name in self._names], np.int64).view(np.uint64)
        mixed *= self._factors
        return _hashed(mixed, self._salts, self._offsets, self._members, _odd(""))


@dataclass(frozen=True, slots=True)
class Choices:
    """Groups of options, of which one each is right.

    Attributes:
        offsets: [group + 1] cuts the options into groups. None is empty.
        entry: [option] an entry, or `NO_ENTRY`.
        scored: The options that have features. The rest score zero.
        features: [template, scored option] indices of weights.
        bias: [scored option] what is known beyond SemCor. Training leaves it out.
    """

    offsets: Array
    entry: Array
    scored: Array
    features: Array
    bias: Array | float = 0.0

    def probabilities(self, weights: Array) -> Array:
        """[option] P(option) ∝ exp(Σ weights[features] + bias), within its group."""
        scores = np.zeros(len(self.entry))
        scores[self.scored] = _sums(weights, self.features) + self.bias
        return np.exp(log_normalise(scores, self.offsets)) if len(scores) else scores


def magnitude(count: Array) -> Array:
    """A count on a coarse scale: 0, 1, 2-3, 4-7 and so on."""
    return np.frexp(count)[1]


@functools.cache
def _odd(name: str) -> np.uint64:
    return np.uint64(int.from_bytes(hashlib.sha256(name.encode()).digest()[:8]) | 1)


@kernel
def _hashed(mixed: Array, salts: Array, offsets: Array, members: Array, factor: np.uint64) -> Array:
    features = np.empty((len(salts), mixed.shape[1]), np.uint32)
    keys = np.empty(mixed.shape[1], np.uint64)
    for template in range(len(salts)):
        keys[:] = salts[template]
        for member in members[offsets[template] : offsets[template + 1]]:
            keys += mixed[member]
        features[template] = (keys ^ keys >> np.uint64(32)) * factor >> np.uint64(64 - BITS)
    return features


@kernel
def _sums(weights: Array, features: Array) -> Array:
    sums = np.zeros(features.shape[1])
    for row in features:
        for option in range(len(sums)):
            sums[option] += float(weights[row[option]])
    return sums
