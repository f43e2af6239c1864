"""Telling somebody who is waiting how far a long job has got."""

import sys
from collections.abc import Callable
from time import perf_counter

from cardengine.formatting import percent

Progress = Callable[[int, int], object]
"""Called with how much is done, and how much there is."""

_QUIET_SECONDS = 2.0


class ProgressLine:
    """One line on a terminal or under a notebook's cell, for a job that turns out to be long."""

    def __init__(self, unit: str) -> None:
        watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._due = perf_counter() + _QUIET_SECONDS if watched else float("inf")
        self._unit = unit
        self._width = 0

    def show(self, done: int, total: int) -> None:
        if perf_counter() >= self._due:
            self._due = perf_counter() + 0.25
            text = f"{done:,} of {total:,} {self._unit} ({percent(done / total, 0)})"
            self._width = max(self._width, len(text))
            print(f"\r{text:<{self._width}}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            # A notebook keeps the line's pink band, which looks like an error when it is empty.
            last = "Done." if "ipykernel" in sys.modules else ""
            print(f"\r{last:<{self._width}}\r", end="", file=sys.stderr, flush=True)
