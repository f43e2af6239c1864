"""Results as they are stored: one standard array for each fact, with an entry for each game."""

from array import array
from collections.abc import Mapping
from typing import TypeAlias

Columns: TypeAlias = "dict[str, array[int]]"

DUEL_TYPES = {"winner": "b", "reason": "b", "battles": "i", "wars": "i", "aces": "h", "strength": "h"}
"""The columns of both Wars, in the order that the kernels fill them. A game takes 14 bytes."""
DEAL_FACTS = ("aces", "strength")


def column_types(game: str, players: int) -> Mapping[str, str]:
    if game != "split":
        return DUEL_TYPES
    return {"winner": "b", "moves": "i", **{f"score_{seat + 1}": "i" for seat in range(players)}}


def new_columns(types: Mapping[str, str], games: int = 0) -> Columns:
    return {name: array(code, [0]) * games for name, code in types.items()}


def extend(columns: Columns, more: Columns) -> None:
    for name, column in columns.items():
        column.extend(more[name])


def games_in(columns: Columns) -> int:
    return len(columns["winner"])
