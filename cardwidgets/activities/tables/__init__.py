"""Tables: a game with its seats and controls, for free play, a lesson's step or the lab."""

from collections.abc import Mapping
from typing import Any

from cardengine import CardError, Game, msg, replay
from cardwidgets.activities.tables.arneson import ArnesonActivity
from cardwidgets.activities.tables.base import WATCHING, TableActivity
from cardwidgets.activities.tables.seats import PERSON, Player
from cardwidgets.activities.tables.war import WarActivity

__all__ = ["PERSON", "WATCHING", "Player", "TableActivity", "table_for", "watch"]


def table_for(game: Game[Any], **options: Any) -> TableActivity[Any]:
    """The right table for a game. The options are those of `TableActivity`."""
    # The Split table is built on this package, so it cannot be imported along with it.
    if game.name == "split":
        from cardwidgets.activities.split_table import SplitActivity

        return SplitActivity(game, **options)  # type: ignore[arg-type]
    table: type[TableActivity[Any]] = WarActivity if game.name == "war" else ArnesonActivity
    return table(game, **options)


def watch(record: Mapping[str, Any], *, autoplay: bool = True) -> TableActivity[Any]:
    """A table that starts at a record's deal and plays its moves. Classic War needs none."""
    moves = replay(record).moves
    game = replay({**record, "moves": []})

    def next_move(_view: object) -> str:
        if game.move_count >= len(moves):
            raise CardError(msg("The record of this game stops here."))
        return moves[game.move_count]

    return table_for(game, seats=[next_move] * game.players, controls=WATCHING, autoplay=autoplay)
