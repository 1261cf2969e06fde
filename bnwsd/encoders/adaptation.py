"""What training adds to a pretrained encoder, and how a parameter file holds it.

A matrix is stored in int8, with a scale for each row under `<name>.scales`. `vectors` is the
table of sense vectors and `head.*` is the head. `<array>.delta` is added to a pretrained array,
and so is the product of `<array>.left` and `<array>.right`. A delta is small beside its array,
so it is stored in four bits: two neighbours to an unsigned byte.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from bnwsd.arrays import Array
from bnwsd.encoders.weights import Weights

KIND = "encoder"

_NIBBLE = 7


def quantise(matrix: Array, levels: int = 127) -> tuple[Array, Array]:
    """Integers within ±`levels` and [row] scales, whose product is nearest to the matrix."""
    scales = (np.maximum(np.abs(matrix).max(axis=1), 1e-12) / levels).astype(np.float32)
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


def pack(arrays: Mapping[str, Array]) -> dict[str, Array]:
    """Float arrays as a parameter file holds them."""
    packed = dict(arrays)
    for name, array in arrays.items():
        if array.ndim == 2 and name.endswith(".delta"):
            levels, packed[f"{name}.scales"] = quantise(array, _NIBBLE)
            nibbles = (levels + _NIBBLE).astype(np.uint8)
            packed[name] = nibbles[:, ::2] << 4 | nibbles[:, 1::2]
        elif array.ndim == 2:
            packed[name], packed[f"{name}.scales"] = quantise(array)
    return packed


def adapt(weights: Weights, packed: Mapping[str, Array]) -> Weights:
    """The pretrained weights with their trained changes, and the head."""

    def unpack(name: str) -> Array:
        array = packed[name]
        if array.dtype == np.uint8:
            nibbles = np.stack([array >> 4, array & 15], axis=2).reshape(len(array), -1)
            array = nibbles.astype(np.int8) - _NIBBLE
        return array * packed[f"{name}.scales"][:, None] if array.ndim == 2 else array

    arrays = dict(weights.arrays)
    for name in packed:
        changed, _, kind = name.rpartition(".")
        if kind == "delta":
            arrays[changed] = arrays[changed] + unpack(name)
        elif kind == "left":
            arrays[changed] = arrays[changed] + unpack(name) @ unpack(f"{changed}.right")
        elif name.startswith("head.") and kind != "scales":
            arrays[name] = unpack(name)
    return replace(weights, arrays=arrays)
