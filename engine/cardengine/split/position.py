"""The cards of one round of Split, and the moves that they allow."""

from operator import attrgetter
from typing import Literal

from cardengine.cards import DECK, Card
from cardengine.deals import Deal
from cardengine.matches import MATCH_OF, Match
from cardengine.rules import SplitRules

Phase = Literal["draw", "play", "weak", "strong", "perfect", "last_chance", "over"]
"""What the seat to move must do. A strength stands for settling that bonus."""

by_order = attrgetter("order")
_DISCARDS = {card: f"discard {card}" for card in DECK}


class Position:
    def __init__(self, rules: SplitRules, deal: Deal, dealer: int) -> None:
        self.rules = rules
        # Hands stay sorted, which puts the halves of one rank side by side.
        self.hands: dict[int, list[Card]] = {
            seat: sorted(hand, key=by_order) for seat, hand in enumerate(deal["hands"], start=1)
        }
        self.matches: dict[int, list[Match]] = {
            seat: list(laid) for seat, laid in enumerate(deal["matches"], start=1)
        }
        self.row: list[Card] = list(deal["row"])
        self.pile: list[Card] = deal["pile"][::-1]
        self.dealer = dealer
        self.seat = self.left_of(dealer)
        self.phase: Phase = "draw"
        self.owed: Card | None = None
        self.drawn: Card | None = None
        self.turns = 0
        self.went_out: int | None = None

    @property
    def hand(self) -> list[Card]:
        return self.hands[self.seat]

    def left_of(self, seat: int) -> int:
        return seat % len(self.hands) + 1

    def may_leave(self, cards_left: int) -> bool:
        """Whether a play may leave that many cards in hand."""
        return cards_left > 0 or self.rules.last_discard == "optional" or self.phase == "last_chance"

    def legal_moves(self) -> list[str]:
        match self.phase:
            case "draw":
                return ["draw", *self._takes()]
            case "play":
                plays = self._matches() + self._upgrades()
                return plays if self.owed else plays + [_DISCARDS[card] for card in dict.fromkeys(self.hand)]
            case "perfect":
                return [f"penalize {seat}" for seat in self.hands if seat != self.seat]
            case "strong":
                return ["draw", "skip"]
            case "weak":
                return [*self.trades(), "skip"]
            case _:
                return [*self._matches(), "done"]

    def trades(self) -> list[str]:
        return [
            f"trade {mine} {seat}:{theirs}"
            for mine in dict.fromkeys(self.matches[self.seat])
            for seat, laid in self.matches.items()
            if seat != self.seat
            for theirs in dict.fromkeys(laid)
            if theirs.strength == mine.strength
        ]

    def _takes(self) -> list[str]:
        upgrading = {card for laid in self.matches.values() for match in laid for card in match.upgrades}
        held = len(self.hand)
        ranks = {card.rank for card in self.hand}
        takes = []
        for count, deepest in enumerate(reversed(self.row), start=1):
            # An upgrade spends only the card taken, so it never empties the hand.
            if deepest in upgrading or (deepest.rank in ranks and self.may_leave(held + count - 2)):
                takes.append(f"take {count}")
            ranks.add(deepest.rank)
        return takes

    def _matches(self) -> list[str]:
        hand, owed = self.hand, self.owed
        if not self.may_leave(len(hand) - 2):
            return []
        found: dict[str, None] = {}
        rank = rank_start = 0
        for place, card in enumerate(hand):
            if card.rank != rank:
                rank, rank_start = card.rank, place
                continue
            for partner in hand[rank_start:place]:
                if owed is None or owed is card or owed is partner:
                    found[f"match {MATCH_OF[partner, card]}"] = None
        return list(found)

    def _upgrades(self) -> list[str]:
        if not self.may_leave(len(self.hand) - (self.rules.displaced == "row")):
            return []
        playable = {self.owed} if self.owed else set(self.hand)
        found = {
            f"upgrade {card} {seat}:{match}": None
            for seat, laid in self.matches.items()
            for match in laid
            for card in match.upgrades
            if card in playable
        }
        return list(found)
