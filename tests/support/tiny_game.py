"""A game that the product has never heard of, registered as an outsider would."""

from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from cardengine import DECK, Game, msg
from cardengine.bots import Choice
from cardengine.events import Event
from cardengine.registry import GAMES, register
from cardengine.rng import Rng, Stream
from cardengine.rules import HouseRule, Rules


@dataclass(frozen=True)
class BustRules(Rules):
    house_rules = {"bust_above": HouseRule(msg("Bust above"), "ruling", lowest=14, highest=50)}  # noqa: RUF012

    bust_above: int = 21


class BustView(NamedTuple):
    game: str
    seat: int | None
    legal_moves: tuple[str, ...]
    totals: tuple[int, ...]
    log: tuple[Event, ...]


def careful(view):
    return Choice("draw" if view.totals[view.seat - 1] < 12 else "done", msg("Stop at twelve."))


class Bust(Game[BustView]):
    """Each seat in turn draws until it is done or bust. The highest total that is not bust wins."""

    name = "bust"
    title = msg("Bust")
    player_counts = range(2, 4)
    rules_type = BustRules

    @classmethod
    def own_bots(cls):
        return {"careful": careful}

    @property
    def to_move(self):
        return self._seat if self._seat <= self.players else None

    @property
    def winners(self):
        standing = {seat: total for seat, total in self._totals.items() if total <= self.rules.bust_above}
        return tuple(seat for seat in standing if self.over and standing[seat] == max(standing.values()))

    def summary(self):
        return {"over": self.over, "totals": list(self._totals.values()), "winners": list(self.winners)}

    def _start(self):
        self._pile = Rng(self.seed, Stream.DEAL).shuffled(DECK)
        self._totals = dict.fromkeys(range(1, self.players + 1), 0)
        self._seat = 1

    def _list_moves(self):
        return "draw", "done"

    def _explain(self, move):
        return msg("Draw, or be done.")

    def _apply(self, move):
        drawn = (self._pile.pop(),) if move.verb == "draw" else ()
        self._log.append(Event(move.verb, self._seat, drawn))
        self._totals[self._seat] += sum(card.rank for card in drawn)
        if not drawn or self._totals[self._seat] > self.rules.bust_above:
            self._seat += 1

    def _view(self, seat):
        legal = self.legal_moves if seat == self.to_move else ()
        return BustView(self.name, seat, legal, tuple(self._totals.values()), tuple(self._log))


@contextmanager
def registered():
    try:
        yield register(Bust)
    finally:
        del GAMES[Bust.name]
