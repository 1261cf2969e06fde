"""A quick test of where a multiword may stand, which few other runs of tokens pass.

It is a Bloom filter of each multiword, and of each beginning of one up to an underscore.
"""

import numpy as np

from bnwsd.arrays import Array
from bnwsd.compiled import inlined, kernel, unsigned

_CELLS = 1 << 17
_SPACE, _JOIN, _END = b" _\n"
_START, _PRIME, _LOW_BITS = 0x811C9DC5, 0x01000193, 0xFFFFFFFF  # FNV-1a


class Screen:
    """The filter for some keys, given as by `pack_strings`, and [key] whether it is a whole one."""

    def __init__(self, keys: Array, is_whole: Array) -> None:
        self._cells = _filled(keys, is_whole)

    def passes(self, bases: Array, form: Array, following: Array, starts: Array) -> Array:
        """[start] whether its two tokens, and any that follow the second, may spell a multiword.

        Args:
            bases: As by `pack_strings`, the base forms of each form with a space after each.
            form: [token] its form, or -1 if it is to pass untested.
            following: [token] the next token that a multiword would hold, or -1.
            starts: [2, start] the first and second tokens.
        """
        offsets = np.append(0, np.flatnonzero(bases == _END) + 1)
        return _passes(self._cells, bases, offsets, form, following, starts)


@kernel
def _filled(keys: Array, is_whole: Array) -> Array:
    cells = np.zeros(_CELLS, np.int64)
    code, key, is_joined = _START, 0, False
    for letter in keys:
        code, is_joined = _extended(code, letter), is_joined or letter == _JOIN
        if letter == _JOIN or (letter == _END and is_joined and is_whole[key]):
            cell, bits = _place(code)
            cells[cell] |= bits
        if letter == _END:
            code, key, is_joined = _START, key + 1, False
    return cells.astype(np.uint32)


@kernel
def _passes(
    cells: Array, bases: Array, offsets: Array, form: Array, following: Array, starts: Array
) -> Array:
    passes = np.zeros(starts.shape[1], np.bool_)
    waiting = [(0, 0)][:0]
    for start in range(len(passes)):
        first, second = starts[0, start], starts[1, start]
        waiting.append((_START, int(first)))
        while waiting:
            before, token = waiting.pop()
            if form[token] < 0:
                passes[start] = True
                continue
            code, after = before, second if token == first else following[token]
            for at in range(offsets[form[token]], offsets[form[token] + 1] - 1):
                if bases[unsigned(at)] != _SPACE:
                    code = _extended(code, bases[unsigned(at)])
                    continue
                if token != first and _holds(cells, _extended(code, _END)):
                    passes[start] = True
                if after >= 0 and _holds(cells, _extended(code, _JOIN)):
                    waiting.append((_extended(code, _JOIN), int(after)))
                code = before
    return passes


@inlined
def _extended(code: int, letter: int) -> int:
    return int((code ^ np.int64(letter)) * _PRIME & _LOW_BITS)


@inlined
def _place(code: int) -> tuple[int, int]:
    """A cell, and three of its bits."""
    mixed = code * 0x2545F491
    bits = 1 << (mixed >> 15 & 31) | 1 << (mixed >> 20 & 31) | 1 << (mixed >> 25 & 31)
    return mixed >> 30 & _CELLS - 1, bits


@inlined
def _holds(cells: Array, code: int) -> bool:
    cell, bits = _place(code)
    return bool(np.int64(cells[unsigned(cell)]) & bits == bits)
