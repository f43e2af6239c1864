"""What the tables for War and Arneson's War share: the battle, its story and the cards held so far."""

from collections.abc import Sequence
from typing import TypeVar

from cardengine import Text, msg, plural
from cardengine.duel import Duel, WarView
from cardengine.events import Event
from cardwidgets.activities import View
from cardwidgets.activities.tables.base import TableActivity
from cardwidgets.activities.tables.history import History

DuelT = TypeVar("DuelT", bound=Duel)


class DuelActivity(TableActivity[DuelT]):
    _history: History | None = None

    def board(self) -> View:
        view = self.game.view(self.viewer)
        takers = {event.kind: event.seat for event in latest_showdown(view.log)}
        return {
            "piles": view.pile_sizes,
            "counts": view.card_counts,
            "laid": view.table,
            "ties": view.ties,
            "taker": takers.get("collect"),
            "consoled": takers.get("consolation"),
            "battles": view.battles,
            "wars": view.wars,
            "wars_won": view.wars_won,
            "wars_to_win": view.rules.wars_to_win,
            "reason": view.reason,
            "chart": self._chart(view) if "chart" in self.controls else None,
        }

    def narrate(self) -> list[Text]:
        view = self.game.view()
        if not view.battles:
            return [self._tell_deal()]
        return [told for event in latest_showdown(view.log) if (told := _tell(event, view))]

    def _tell_deal(self) -> Text:
        if "new" not in self.controls:
            return msg("The cards are dealt.")
        if "deals" in self.game.record():
            return msg("The cards are dealt from a stacked deck.")
        return msg("The cards are shuffled and dealt. The seed is {seed}.", seed=self.game.seed)

    def _chart(self, view: WarView) -> View:
        if not (self._history and self._history.leads_to(view.log)):
            self._history = History(self.game)
        return self._history.chart(view.log)


def latest_showdown(log: Sequence[Event]) -> Sequence[Event]:
    """The events from the last time that two cards were compared."""
    for place in range(len(log) - 1, -1, -1):
        if log[place].kind == "turn_up":
            return log[place + 1 :]
    return ()


def _tell(event: Event, view: WarView) -> Text | None:
    seat = event.seat or 0
    match event.kind:
        case "tie" if event.number == 1:
            return msg("{first} ties with {second}. War!", first=event.cards[0], second=event.cards[1])
        case "tie":
            return msg(
                "{first} ties with {second}. Another tie!", first=event.cards[0], second=event.cards[1]
            )
        case "short":
            return msg("Seat {seat} has too few cards for the war.", seat=seat)
        case "collect":
            return plural(
                "{high} beats {low}. Seat {seat} takes {n} card.",
                "{high} beats {low}. Seat {seat} takes {n} cards.",
                event.number,
                high=view.table[seat - 1][-1],
                low=view.table[2 - seat][-1],
                seat=seat,
            )
        case "consolation":
            first, second = event.cards
            return msg(
                "Seat {seat} gets the tied pair, {first} and {second}.", seat=seat, first=first, second=second
            )
        case "end":
            return _ending(view)
    return None


def _ending(view: WarView) -> Text:
    match view.reason:
        case "all_cards":
            return msg("Seat {seat} holds every card and wins the game.", seat=view.winner)
        case "wars":
            return plural(
                "Seat {seat} has won {n} war, and so the game.",
                "Seat {seat} has won {n} wars, and so the game.",
                max(view.wars_won),
                seat=view.winner,
            )
        case "short":
            return msg("Seat {seat} wins the game.", seat=view.winner)
        case "endless":
            return msg("The piles have been like this before, so this game would never end.")
    return msg("The game is drawn.")
