"""The table for Arneson's War."""

from cardengine import Arneson, Text, msg
from cardwidgets.activities import View
from cardwidgets.activities.tables.duel import DuelActivity


class ArnesonActivity(DuelActivity[Arneson]):
    module = "tables/arneson.js"
    game_type = Arneson
    usual_bot = "saver"
    own_controls = ("chart",)

    def board(self) -> View:
        """With nobody playing there is nobody to keep a hand from, so both are shown."""
        game = self.game
        views = [game.view(seat if self.watching or seat == self.viewer else None) for seat in (1, 2)]
        hands = []
        for place, view in enumerate(views):
            hand: list[str | None] = list(view.hand) or [None] * view.hand_sizes[place]
            if view.has_chosen[place]:
                hand.remove(view.chosen)
            hands.append(hand)
        return super().board() | {"hands": hands, "chosen": views[0].has_chosen}

    def narrate(self) -> list[Text]:
        if self._half_chosen and self.seats.is_person(1):
            return [msg("Seat 1 has chosen a card. Now seat 2 chooses.")]
        return super().narrate()

    def bot_pause(self) -> int:
        return 400

    def play(self, move: str) -> None:
        """The two choices are really made at once, so a person never has to wait for the bot's."""
        if not self.watching and self.game.to_move == 1:
            self.advance()
        super().play(move)
        if self._half_chosen:
            self.advance()

    def advance(self, moves: int = 1) -> None:
        """Between bots, a step is a whole pair of cards."""
        super().advance(moves)
        if self.watching and self._half_chosen:
            super().advance()

    def undo(self) -> None:
        super().undo()
        if self.watching and self._half_chosen:
            super().undo()

    @property
    def _half_chosen(self) -> bool:
        return self.game.view().has_chosen[0]
