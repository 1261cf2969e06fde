"""Loops over arrays, written once in Python and compiled by numba when the job repays it.

Loading numba costs as much as interpreting a few sentences, so a tagger runs its first sentences
`interpreted()`. For both ways to give the same bits, a kernel converts a narrow value as it reads
it, unless all operands have one type; lets no scalar overflow; and calls `math` rather than numpy
on scalars.

numba's cache watches one file: a kernel and its helpers live in the same module.
"""

import functools
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

unsigned = np.uintp
"""Wraps an index in an inner loop, which spares the compiled code its test for a negative one."""

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_interpreting = ContextVar("interpreting", default=False)
_lock = threading.Lock()
_unregistered: list[tuple[Callable[..., Any], Callable[..., Any], dict[str, bool]]] = []
_ALWAYS: dict[str, Any] = {"error_model": "numpy"}  # No test before each division.
_INLINE = {"forceinline": True, "_nrt": False}


@contextmanager
def interpreted(enabled: bool = True) -> Iterator[None]:
    """Run this thread's kernels as plain Python within the block."""
    token = _interpreting.set(enabled)
    try:
        yield
    finally:
        _interpreting.reset(token)


def helper(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Mark a function that kernels call."""
    _unregistered.append((function, function, {}))
    return function


def inlined(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Mark a helper that makes no array or list, so that calling it counts no references."""
    _unregistered.append((function, function, _INLINE))
    return function


def loop_for(plain: Callable[..., Any]) -> Callable[[Callable[..., Any]], None]:
    """Mark an `inlined` loop as what kernels run for a numpy call that numba cannot compile."""
    return lambda loop: _unregistered.append((plain, loop, _INLINE))


def kernel(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
    """Mark a function that ordinary code calls, to be compiled on first need."""

    @functools.cache
    def compiled() -> Callable[_Arguments, _Result]:
        import numba
        from numba.extending import overload

        with _lock:
            while _unregistered:
                called, body, options = _unregistered.pop()
                overload(called, options | _ALWAYS, strict=False)(_always(body))
        dispatcher: Any = numba.njit(nogil=True, **_ALWAYS)(function)
        # Where numba finds no writable folder, each process compiles for itself.
        with suppress(RuntimeError):
            dispatcher.enable_caching()
        return cast("Callable[_Arguments, _Result]", dispatcher)

    @functools.wraps(function)
    def run(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        return (function if _interpreting.get() else compiled())(*args, **kwargs)

    return run


def _always(body: Callable[..., Any]) -> Callable[..., Callable[..., Any]]:
    """A choice of one implementation for all types of arguments."""
    return lambda *_arguments, **_keywords: body
