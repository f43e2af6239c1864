"""The free-play table for Split."""

from collections.abc import Mapping, Sequence
from typing import Any

from cardengine import Pad, Split
from cardengine.errors import listed
from cardengine.split.game import USUAL_PAD
from cardwidgets.activities.split_table import SplitActivity
from cardwidgets.activities.tables import Player
from cardwidgets.widgets.tables import TableWidget


class SplitTable(TableWidget[SplitActivity]):
    """Split for 2 to 6 seats: `SplitTable(seed=7, players=3, rounds=1)`.

    By default you sit in seat 1 and bots take the others. `seats=["person", "person", "expert"]` fills each
    seat with a person, a bot's name, or a function that takes the seat's view and returns a move. `deals`
    stages rounds, `pad` changes the pad's values, and other keywords are house rules. In a `practice` game
    any move can be taken back, and `odds=True` starts with the live odds showing.
    """

    def __init__(
        self,
        seed: int | None = None,
        *,
        players: int | None = None,
        seats: Sequence[Player] | None = None,
        practice: bool = False,
        deals: Sequence[Mapping[str, Any]] = (),
        pad: Pad | Mapping[str, Any] = USUAL_PAD,
        odds: bool = False,
        **rules: Any,
    ) -> None:
        if players is None:
            players = 2 if seats is None else len(listed(seats, "seats"))
        game = Split(seed, players=players, deals=deals, pad=pad, **rules)
        table = SplitActivity(game, seats=seats, practice=practice, odds=odds)
        super().__init__(table, key=(seed, table.seats.names, practice, deals, pad, odds, rules))
