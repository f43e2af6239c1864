"""Arithmetic on one trial or on thousands at once.

A measure is written once, with operators that mean the same for an int and for a numpy array of ints. This
module holds the few steps that differ, so the lab gives the same results with numpy and without it.
"""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any

Quantity = Any
"""One trial's int, or an array with an int for each trial."""
IntColumn = Any
"""An int for each trial, in a list or an array."""

WORTH_NUMPY = 1000
"""Fewer trials than this are done before numpy would have loaded."""


@cache
def installed(package: str) -> bool:
    return find_spec(package) is not None


def numpy() -> Any:
    return import_module("numpy")


def use_numpy(trials: int) -> bool:
    return trials >= WORTH_NUMPY and installed("numpy")


def lookup(table: Sequence[int], index: Quantity) -> Quantity:
    return table[index] if isinstance(index, int) else numpy().asarray(table).take(index)


def choose(test: Quantity, if_true: Quantity, otherwise: Quantity) -> Quantity:
    return otherwise + (if_true - otherwise) * test


def larger(first: Quantity, second: Quantity) -> Quantity:
    return max(first, second) if isinstance(first, int) else numpy().maximum(first, second)


def anywhere(test: Quantity) -> bool:
    return bool(test if isinstance(test, int) else test.any())


def each(function: Callable[[Quantity], Quantity], column: IntColumn) -> IntColumn:
    return [int(function(value)) for value in column] if isinstance(column, list) else function(column) * 1


def rows_where(test: Callable[[Quantity], Quantity], column: IntColumn) -> IntColumn:
    if isinstance(column, list):
        return [row for row, value in enumerate(column) if test(value)]
    return test(column).nonzero()[0]


def take(column: IntColumn, rows: IntColumn) -> IntColumn:
    return [column[row] for row in rows] if isinstance(column, list) else column[rows]


def as_list(column: IntColumn) -> list[int]:
    return column if isinstance(column, list) else list(column.tolist())


def below(limit: int, column: IntColumn) -> IntColumn:
    return (
        [value for value in column if value < limit] if isinstance(column, list) else column[column < limit]
    )


def sum_and_squares(column: IntColumn) -> tuple[int, int]:
    if isinstance(column, list):
        return sum(column), sum(value * value for value in column)
    return int(column.sum()), int(column @ column)


def distinct(values: IntColumn, groups: IntColumn | None) -> list[tuple[int, int, int]]:
    """For each distinct pair of a value and a group: its value, its count and the first row that has it."""
    if isinstance(values, list):
        found: dict[object, list[int]] = {}
        for row, key in enumerate(values if groups is None else zip(values, groups, strict=True)):
            found.setdefault(key, [0, row])[0] += 1
        return [(values[row], count, row) for count, row in found.values()]
    if not len(values):
        return []
    np = numpy()
    # With the row in the low bits, one plain sort both groups the pairs and puts each one's first row first.
    keys = values if groups is None else (values << 21) + groups
    ordered = keys << 20
    ordered += np.arange(len(values))
    ordered.sort()
    keys = ordered >> 20
    starts = np.append(0, np.flatnonzero(keys[1:] != keys[:-1]) + 1)
    rows = ordered[starts] & (1 << 20) - 1
    counts = np.diff(starts, append=len(values))
    return list(zip(values[rows].tolist(), counts.tolist(), rows.tolist(), strict=True))


def counts_of(table: Sequence[int], cards: Sequence[Quantity]) -> list[Quantity]:
    """How many of the cards have each entry of a table, from 0 to its largest."""
    entries = range(max(table) + 1)
    if isinstance(cards[0], int):
        counts = [0] * len(entries)
        for card in cards:
            counts[table[card]] += 1
        return counts
    np = numpy()
    found = np.asarray(table, "uint8").take(cards)
    return [(found == entry).view("uint8").sum(axis=0, dtype="uint8") for entry in entries]
