"""The kernels as machine code. This is the only module that imports numba."""

import hashlib
import inspect
import threading
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numba
import numpy as np
from numba.extending import overload, register_jitable

from cardengine import rng
from cardengine.simulation.kernels import arneson, batch, common, war

_MODULES = (rng, common, war, arneson, batch)
# The kernels allocate nothing, so they can do without counting references to each buffer that they pass on.
_OPTIONS = {"_nrt": False, "error_model": "numpy"}
_CALLED_NOT_INLINED = (war._play_in_order, war._play_watching_for_loop, war._copy, war._same)
_ONE_COMPILER = threading.Lock()


def _register() -> None:
    overload(common.unsigned, jit_options={"forceinline": True})(
        lambda number: lambda number: np.uint64(number)
    )
    overload(common.signed, jit_options={"forceinline": True})(lambda word: lambda word: np.int64(word))
    functions = {
        function
        for module in _MODULES[1:]
        for _, function in inspect.getmembers(module, inspect.isfunction)
        if function.__module__.startswith("cardengine.")
    }
    for function in functions - {common.unsigned, common.signed}:
        register_jitable(forceinline=function not in _CALLED_NOT_INLINED, **_OPTIONS)(function)


_register()


def fingerprint() -> str:
    """A digest of every module that is compiled into a kernel."""
    return hashlib.sha256("".join(map(inspect.getsource, _MODULES)).encode()).hexdigest()


def _entry_points(sources: str) -> dict[str, Callable[..., int]]:
    # numba's cache notices a change only in this file or in what a function closes over, hence `sources`.
    def war_entry(tables: Any, games: Any, rules: Any, staged: Any, picks: Any, out: Any) -> int:
        return batch.war_batch(tables, games, rules, staged, picks, out) if len(sources) else 0

    def arneson_entry(tables: Any, games: Any, rules: Any, staged: Any, picks: Any, out: Any) -> int:
        return batch.arneson_batch(tables, games, rules, staged, picks, out) if len(sources) else 0

    return {"war": war_entry, "arneson": arneson_entry}


@cache
def _compile(game: str) -> Callable[..., int]:
    entry = _entry_points(fingerprint())[game]
    small, columns = (
        numba.int8[::1],
        (numba.int8, numba.int8, numba.int32, numba.int32, numba.int16, numba.int16),
    )
    signature = (
        numba.int8[:, ::1],
        numba.typeof(batch.Batch(0, 0, 0)),
        numba.typeof(common.Rules(*[0] * len(common.Rules._fields))),
        small,
        small,
        numba.types.Tuple([kind[::1] for kind in columns]),
    )
    kernel: Callable[..., int]
    try:
        # Beside the package if that can be written to, and otherwise in the user's own cache folder.
        kernel = numba.njit(signature, cache=True, nogil=True, **_OPTIONS)(entry)
    except Exception:
        # No folder can be written to, the disk is full, or a cached file is damaged: none need stop a lesson.
        kernel = numba.njit(signature, nogil=True, **_OPTIONS)(entry)
    return kernel


def kernel_for(game: str) -> Callable[..., int]:
    """The compiled `war_batch` or `arneson_batch`, from the cache if it is there."""
    with _ONE_COMPILER:
        return _compile(game)


def play(
    game: str, games: batch.Batch, rules: common.Rules, staged: Sequence[int], picks: Sequence[int], out: Any
) -> int:
    tables = np.empty((war.TABLES, common.TABLE_SIZE), np.int8)
    columns = tuple(map(np.asarray, out))
    return kernel_for(game)(
        tables, games, rules, np.array(staged, np.int8), np.array(picks, np.int8), columns
    )
