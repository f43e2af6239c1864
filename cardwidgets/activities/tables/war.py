"""The table for classic War."""

from collections.abc import Sequence
from typing import Any

from cardengine import Text, War, plural
from cardengine.game import MAX_MOVES
from cardengine.rng import fresh_seed
from cardwidgets.activities import Action, View, read_bool, read_dict, read_int, read_str
from cardwidgets.activities.tables import stacking
from cardwidgets.activities.tables.duel import DuelActivity
from cardwidgets.activities.tables.seats import PERSON, Player, Seats

LONGEST_STACK = 2000


class WarActivity(DuelActivity[War]):
    module = "tables/war.js"
    game_type = War
    usual_bot = PERSON
    own_controls = ("next-war", "stack", "chart")
    rush_moves = 5000

    @property
    def watching(self) -> bool:
        return True

    def board(self) -> View:
        return super().board() | {"loop": self.game.loop}

    def narrate(self) -> list[Text]:
        told = super().narrate()
        if loop := self.game.loop:
            told.append(plural("It repeats every {n} battle.", "It repeats every {n} battles.", loop.length))
        return told

    def on_next_war(self, action: Action) -> None:
        """Flip until a new war breaks out or the game ends."""
        self.require("next-war")
        self.pause()
        wars = self.game.wars
        for _ in range(self.rush_moves):
            if self.game.over or self.game.wars > wars:
                break
            self.advance()

    def on_stack_ideas(self, action: Action) -> list[View]:
        self.require("stack")
        self.pause()
        return stacking.ideas(self.game.rules.down_cards)

    def on_stack(self, action: Action) -> None:
        self.require("stack")
        seed = fresh_seed()
        tops = [read_str(action, name, max_length=LONGEST_STACK) for name in ("first", "second")]
        piles = stacking.stacked_piles(tops, seed, fill=read_bool(action, "fill", default=True))
        self.deal(seed, deals=[{"piles": piles}])

    def save(self) -> dict[str, Any]:
        """Every move is a flip, so a count stands for them: a save travels with each click."""
        saved = super().save()
        return saved | {"flips": len(saved["record"].pop("moves"))}

    def restore(self, saved: dict[str, Any]) -> None:
        moves = ["flip"] * read_int(saved, "flips", 0, MAX_MOVES)
        super().restore(saved | {"record": {**read_dict(saved, "record"), "moves": moves}})

    def _automatic_move(self, seat: int) -> str:
        return "flip"

    def _seated(self, game: War, players: Sequence[Player] | None) -> Seats:
        return super()._seated(game, None)
