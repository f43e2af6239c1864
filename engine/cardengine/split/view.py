"""What one seat knows in Split."""

from dataclasses import dataclass
from typing import NamedTuple

from cardengine.cards import Card
from cardengine.events import Event
from cardengine.matches import Match
from cardengine.rules import SplitRules
from cardengine.split.pad import Marks, Pad
from cardengine.split.position import Phase


class RoundResult(NamedTuple):
    """How a round ended. Each tuple has a value for each seat, seat 1 first."""

    went_out: int | None
    matches: tuple[tuple[Match, ...], ...]
    cards_left: tuple[int, ...]
    marks: tuple[Marks, ...]
    """The pads once the round was marked."""


@dataclass(frozen=True, slots=True)
class SplitView:
    """`hand_sizes`, `matches`, `marks` and `scores` have a value for each seat, seat 1 first."""

    game: str
    seat: int | None
    rules: SplitRules
    pad: Pad
    round: int
    dealer: int
    to_move: int | None
    phase: Phase
    legal_moves: tuple[str, ...]
    """Empty unless this seat is to move."""
    hand: tuple[Card, ...]
    drawn: Card | None
    """The card that this seat drew from the pile with the latest move."""
    owed: Card | None
    """The deepest card taken from the row, until it has been played."""
    hand_sizes: tuple[int, ...]
    matches: tuple[tuple[Match, ...], ...]
    row: tuple[Card, ...]
    """Deepest card first."""
    pile_size: int
    marks: tuple[Marks, ...]
    scores: tuple[int, ...]
    results: tuple[RoundResult, ...]
    winners: tuple[int, ...]
    log: tuple[Event, ...]
