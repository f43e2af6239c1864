"""Results as they are stored: one standard array for each fact, with an entry for each game."""

from array import array
from collections.abc import Mapping
from typing import TypeAlias

Columns: TypeAlias = "dict[str, array[int]]"

DEAL_FACTS = ("aces", "strength")


def new_columns(types: Mapping[str, str], games: int = 0) -> Columns:
    return {name: array(code, [0]) * games for name, code in types.items()}


def extend(columns: Columns, more: Columns) -> None:
    for name, column in columns.items():
        column.extend(more[name])


def games_in(columns: Columns) -> int:
    return len(columns["winner"])
