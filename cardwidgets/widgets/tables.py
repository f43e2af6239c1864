"""The free-play tables for War and Arneson's War, and the widget that all tables share."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from cardengine import Arneson, War
from cardwidgets.activities.tables import Player, TableActivity
from cardwidgets.activities.tables.arneson import ArnesonActivity
from cardwidgets.activities.tables.war import WarActivity
from cardwidgets.widgets.base import ActivityWidget

TableT = TypeVar("TableT", bound=TableActivity[Any])


class TableWidget(ActivityWidget[TableT]):
    def __init__(self, activity: TableT, key: object) -> None:
        super().__init__(activity, key=key)
        activity.changed_elsewhere = self.refresh

    @property
    def game(self) -> Any:
        """The engine's game now on the table. A move played on it shows at once; a new deal replaces it."""
        return self.activity.game

    def _summary(self) -> str:
        game = self.game
        return f"seed={game.seed}, moves={game.move_count}" + (", over" if game.over else "")


class WarTable(TableWidget[WarActivity]):
    """Classic War: `WarTable(seed=7, down_cards=1)`.

    Other keywords are house rules. `deals=[{"piles": ["7H 3C", "7S 2D"]}]` stacks the deck, and `odds=True`
    starts with the live odds showing.
    """

    game: War

    def __init__(
        self,
        seed: int | None = None,
        *,
        deals: Sequence[Mapping[str, Any]] = (),
        odds: bool = False,
        **rules: Any,
    ) -> None:
        table = WarActivity(War(seed, deals=deals, **rules), odds=odds)
        super().__init__(table, key=(seed, deals, odds, rules))


class ArnesonTable(TableWidget[ArnesonActivity]):
    """Arneson's War: `ArnesonTable(seed=7, seats=["person", "highest"])`.

    A seat is `"person"`, a bot's name, or a function that takes the seat's view and returns a move. In a
    `practice` game moves can be taken back. The other keywords are as for `WarTable`.
    """

    game: Arneson

    def __init__(
        self,
        seed: int | None = None,
        *,
        seats: Sequence[Player] | None = None,
        practice: bool = False,
        deals: Sequence[Mapping[str, Any]] = (),
        odds: bool = False,
        **rules: Any,
    ) -> None:
        table = ArnesonActivity(
            Arneson(seed, deals=deals, **rules), seats=seats, practice=practice, odds=odds
        )
        super().__init__(table, key=(seed, table.seats.names, practice, deals, odds, rules))
