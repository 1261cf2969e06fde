"""A log-linear choice among options, with hashed conjunctions of small integer attributes."""

import functools
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from bnwsd.arrays import Array, log_normalise

BITS = 19
WEIGHTS = 1 << BITS
NO_ENTRY = -1
"""The option that a word has no sense, or that some words are no multiword."""


class Templates:
    """Conjunctions of named attributes, written as in "pos+tag pos+tag+dep"."""

    def __init__(self, family: str, templates: str) -> None:
        self._templates = [
            (_odd(f"{family} {template}"), template.split("+")) for template in templates.split()
        ]

    def hashed(self, attributes: Mapping[str, Array]) -> Array:
        """[template, option] the index of each conjunction's weight, by multiply-shift hashing."""
        mixed = {name: values.astype(np.uint64) * _odd(name) for name, values in attributes.items()}
        keys = np.empty((len(self._templates), len(next(iter(mixed.values())))), np.uint64)
        for row, (salt, names) in zip(keys, self._templates, strict=True):
            np.add(mixed[names[0]], salt, out=row)
            for name in names[1:]:
                row += mixed[name]
        keys ^= keys >> np.uint64(32)
        keys *= _odd("")
        return (keys >> np.uint64(64 - BITS)).view(np.int64)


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
        # Half-precision weights add up exactly in doubles, so the order of the sum is immaterial.
        scores[self.scored] = weights[self.features].sum(axis=0, dtype=np.float64) + self.bias
        return np.exp(log_normalise(scores, self.offsets)) if len(scores) else scores


def magnitude(count: Array) -> Array:
    """A count on a coarse scale: 0, 1, 2-3, 4-7 and so on."""
    return np.frexp(count)[1]


@functools.cache
def _odd(name: str) -> np.uint64:
    return np.uint64(int.from_bytes(hashlib.sha256(name.encode()).digest()[:8]) | 1)
