"""Split at a table: what the seat at the screen sees, hints, and the pause while a round is marked."""

from typing import Any

from cardengine import CardError, Marks, Match, Split, Text, msg
from cardengine.bots import Choice, bot_choice
from cardengine.moves import parse_move
from cardengine.split.game import MAX_PLAYERS, MIN_PLAYERS
from cardengine.split.view import SplitView
from cardwidgets.activities import Action, View, read_bool
from cardwidgets.activities.pads import pad_view, tell_winners
from cardwidgets.activities.split_table.narration import done_to, round_ending, sentences
from cardwidgets.activities.split_table.reference import REFERENCE
from cardwidgets.activities.tables import TableActivity

_LOG_LINES = 12
_PAUSES_TO_READ_THE_PADS = 8


class SplitActivity(TableActivity[Split]):
    """The engine deals again as soon as a round is scored; the table waits until the pads have been read."""

    module = "split/table.js"
    game_type = Split
    usual_bot = "greedy"
    seat_counts = range(MIN_PLAYERS, MAX_PLAYERS + 1)
    own_controls = ("hint", "guides", "reference", "pads")
    rush_moves = 20

    _hint: Choice | None
    _between_rounds: bool

    def game_changed(self) -> None:
        self._hint = None
        scored = any(event.kind == "score" for event in self.game.last_events)
        self._between_rounds = scored and not self.game.over

    @property
    def tick(self) -> int | None:
        pause = super().tick
        if pause is None or not self._between_rounds:
            return pause
        return pause * _PAUSES_TO_READ_THE_PADS if self.watching else None

    def bot_pause(self) -> int:
        """Longer after a play than after a draw, since there is more to take in."""
        return 1100 if self.game.last_events[0].kind in ("match", "upgrade", "take", "trade") else 650

    def advance(self, moves: int = 1) -> None:
        if self._between_rounds and not self._rushing:
            self._between_rounds = False
        else:
            super().advance(moves)

    def on_next_round(self, action: Action) -> None:
        if self._between_rounds:
            # Everyone has been looking at the pads, so the new hand starts covered.
            self._between_rounds, self._uncovered = False, None

    def on_hint(self, action: Action) -> None:
        self.require("hint")
        if not self.my_turn or self._between_rounds:
            raise CardError(msg("There is a hint only when it is your turn."))
        self._hint = bot_choice(self.game, "expert")

    def save(self) -> dict[str, Any]:
        return {**super().save(), "between_rounds": self._between_rounds}

    def restore(self, saved: dict[str, Any]) -> None:
        waiting = read_bool(saved, "between_rounds", default=True)
        super().restore(saved)
        self._between_rounds &= waiting

    def narrate(self) -> list[Text]:
        view, events = self.game.view(self.viewer), list(self.game.last_events)
        if view.drawn and not view.winners:
            if self.watching:
                return [
                    msg("{player} draws {card}.", player=self._short_name(view.to_move or 1), card=view.drawn)
                ]
            return [msg("You draw {card}.", card=view.drawn)]
        if self._between_rounds:
            events.pop()
        elif events[-1].kind == "deal":
            events = events[-1:]
        elif view.phase == "draw" and self.my_turn:
            events = done_to(view.seat, view.log) + events
        return sentences(events, self._short_name) + ([self._outcome(view)] if view.winners else [])

    def board(self) -> View:
        view = self.game.view(self.viewer)
        has_pads = "pads" in self.controls
        ended = self._between_rounds or (self.game.over and has_pads)
        # The pads are read together, so the next round's cards stay out of sight until then.
        cards = self.game.view() if self._between_rounds else view
        first = self.game.last_events[0]
        guided = "guides" in self.controls and self.my_turn
        return {
            "round": len(view.results) if ended else view.round,
            "rounds": view.rules.rounds,
            "phase": view.phase,
            "seats": self._seat_views(view, ended),
            "hand": cards.hand,
            "row": view.row,
            "pile": view.pile_size,
            "drawn": cards.drawn,
            "owed": view.owed,
            "bonus": _waiting_bonus(view),
            "last": {"kind": first.kind, "seat": first.seat},
            "options": [_option(move, view) for move in cards.legal_moves] if guided else None,
            "hint": self._hint_view(view),
            "log": self._log(view),
            "pads": self._pads(view, ended) if has_pads else None,
            "ending": self._ending(view) if ended else None,
            "reference": REFERENCE,
        }

    def _short_name(self, seat: int) -> Text:
        return self.name_of(seat) if self.seats.is_person(seat) else msg("Seat {seat}", seat=seat)

    def _seat_views(self, view: SplitView, ended: bool) -> list[View]:
        matches, held = view.matches, view.hand_sizes
        if ended:
            result = view.results[-1]
            matches, held = tuple(map(_in_pad_order, result.matches)), result.cards_left
        return [
            {
                "name": self.name_of(index + 1),
                "cards": held[index],
                "matches": [_match(match) for match in matches[index]],
                "score": score if "pads" in self.controls else None,
            }
            for index, score in enumerate(view.scores)
        ]

    def _hint_view(self, view: SplitView) -> View | None:
        if not (self._hint and self.my_turn):
            return None
        return {**_option(self._hint.move, view), "reason": self._hint.reason}

    def _log(self, view: SplitView) -> list[Text]:
        return sentences(view.log[-_LOG_LINES:], self._short_name)[::-1]

    def _pads(self, view: SplitView, ended: bool) -> list[View]:
        return [
            pad_view(
                marks, view.pad, self.name_of(seat), before=_before_marking(view, seat) if ended else None
            )
            for seat, marks in enumerate(view.marks, start=1)
        ]

    def _ending(self, view: SplitView) -> View:
        went_out, people = view.results[-1].went_out, self.seats.people
        return {
            "reason": round_ending(went_out, self.name_of),
            "outcome": self._outcome(view) if view.winners else None,
            "first": people[0] if people else went_out or 1,
        }

    def _outcome(self, view: SplitView) -> Text:
        if "pads" not in self.controls:
            return round_ending(view.results[-1].went_out, self.name_of)
        return tell_winners([self.name_of(seat) for seat in view.winners], max(view.scores))


def _match(match: Match) -> View:
    return {"name": match, "halves": match.halves, "strength": match.strength}


def _in_pad_order(matches: tuple[Match, ...]) -> tuple[Match, ...]:
    return tuple(sorted(matches, key=lambda match: -match.rank))


def _waiting_bonus(view: SplitView) -> View | None:
    return _match(view.log[-1].matches[-1]) if view.phase in REFERENCE else None


def _option(text: str, view: SplitView) -> View:
    """A move, taken apart into the things on the table that it uses."""
    move = parse_move(text)
    cards, strength = move.cards, None
    places = [f"{move.number}:{match}" for match in move.matches]
    if move.verb == "match":
        cards, strength, places = move.matches[0].halves, move.matches[0].strength, []
    elif move.verb == "trade":
        places[0] = f"{view.seat}:{move.matches[0]}"
    return {"verb": move.verb, "cards": cards, "number": move.number, "matches": places, "strength": strength}


def _before_marking(view: SplitView, seat: int) -> Marks:
    """A seat's pad as it stood just before the latest round was marked."""
    earlier = view.results[-2].marks[seat - 1].rows if len(view.results) > 1 else {}
    result = view.results[-1]
    return Marks(earlier, result.marks[seat - 1].negatives - result.cards_left[seat - 1])
