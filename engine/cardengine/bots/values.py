"""What matches and cards are worth to one seat in Split, in points gained on the other players."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from cardengine.cards import DECK, RANK_NAMES, Card
from cardengine.matches import Match
from cardengine.odds.split_memory import known_in_other_hands, seen_elsewhere
from cardengine.split.view import SplitView

# Rough chances of losing a match: to each unseen card that upgrades it, and to a trade if it is weak.
UPGRADE_RISK = 0.06
TRADE_RISK = 0.1
_RANK_NAMED = {name: rank for rank, name in RANK_NAMES.items()}
_OF_RANK = {rank: [card for card in DECK if card.rank == rank] for rank in RANK_NAMES}


class Values:
    def __init__(self, view: SplitView) -> None:
        self.view = view
        self.seat = view.seat or 0
        self._gains = view.pad.gains
        self._ticks: dict[int, list[int]] = {}

    @cached_property
    def rivals(self) -> list[int]:
        return [seat for seat in range(1, len(self.view.hand_sizes) + 1) if seat != self.seat]

    @property
    def rival_share(self) -> float:
        """What one point lost by one rival is worth."""
        return 1 / (len(self.view.hand_sizes) - 1)

    @property
    def upgrades_move(self) -> bool:
        return self.view.rules.upgrade_owner == "upgrader"

    def held(self, rank: int) -> list[Card]:
        return [card for card in self.view.hand if card.rank == rank]

    def step(self, seat: int, rank: int, later: int = 0) -> int:
        """What a seat's next match of a rank adds to its pad. `later=1` is the one after; -1, its latest."""
        ticks = self._ticks.get(seat) or self._count_ticks(seat)
        return self._gains[rank].get(ticks[rank] + later, 0)

    def cheapest(self, cards: Sequence[Card]) -> Card:
        """The first of some cards whose match would add least to this seat's pad."""
        gains, ticks = self._gains, self._count_ticks(self.seat)
        steps = [gains[card.rank].get(ticks[card.rank], 0) for card in cards]
        return cards[steps.index(min(steps))]

    def _count_ticks(self, seat: int) -> list[int]:
        """By rank, a seat's matches on its pad and on the table."""
        ticks = self._ticks[seat] = [0] * 15
        for name, count in self.view.marks[seat - 1].rows.items():
            ticks[_RANK_NAMED[name]] = count
        for match in self.view.matches[seat - 1]:
            ticks[match.rank] += 1
        return ticks

    def trade_points(self, seat: int, given: Match, received: Match, laid: bool = True) -> int:
        """What a trade adds to a seat's pad. `laid` says whether the match given is on the table yet."""
        if given.rank == received.rank:
            return 0
        return self.step(seat, received.rank) - self.step(seat, given.rank, -laid)

    def points_of_trades(self, trades: Sequence[tuple[Match, ...]]) -> list[int]:
        """`trade_points` for this seat, for many pairs of a match given and a match received."""
        gains, ticks = self._gains, self._count_ticks(self.seat)
        return [
            gains[got.rank].get(ticks[got.rank], 0) - gains[given.rank].get(ticks[given.rank] - 1, 0)
            if given.rank != got.rank
            else 0
            for given, got in trades
        ]

    def trade_worth(self, mine: Match, owner: int, theirs: Match, laid: bool = True) -> float:
        own_points = self.trade_points(self.seat, mine, theirs, laid)
        return own_points - self.rival_share * self.trade_points(owner, theirs, mine)

    def best_trade(self, mine: Match, laid: bool = True) -> float:
        """The most that giving away one match could gain, or 0 if no trade for it gains anything."""
        worths = [
            self.trade_worth(mine, rival, theirs, laid)
            for rival in self.rivals
            for theirs in dict.fromkeys(self.view.matches[rival - 1])
            if theirs.strength == mine.strength
        ]
        return max([0, *worths])

    def capture_worth(self, owner: int, rank: int, later: int = 0) -> float:
        """The worth of moving a match from its owner to this seat."""
        return self.step(self.seat, rank, later) + self.rival_share * self.step(owner, rank, -1)

    def capturing_card(self, match: Match) -> Card | None:
        """A card in hand that could upgrade a rival's match now, and so win it."""
        rules, hand = self.view.rules, self.view.hand
        can_spare = len(hand) > 1 or rules.last_discard == "optional" or rules.displaced == "hand"
        return next(
            (card for card in match.upgrades if card in hand and can_spare and self.upgrades_move), None
        )

    def worth_now(self, rank: int, cards: Sequence[Card]) -> float:
        """What some cards of one rank would win at once: first by captures, then in pairs."""
        spare, worth, won = list(cards), 0.0, 0
        for owner, match in self.capturable[rank]:
            if card := next((card for card in match.upgrades if card in spare), None):
                spare.remove(card)
                worth += self.capture_worth(owner, rank, won)
                won += 1
        return worth + sum(self.step(self.seat, rank, won + pair) for pair in range(len(spare) // 2))

    def risk(self, match: Match) -> float:
        """The chance, roughly, of losing a match that lies on the table."""
        risk = TRADE_RISK * (match.strength == "weak")
        if not self.upgrades_move:
            return risk
        if not self._within_reach.isdisjoint(match.upgrades):
            return 1
        return risk + UPGRADE_RISK * sum(self._unseen[card] for card in match.upgrades)

    def chance_held(self, rival: int, rank: int) -> float:
        """The chance, roughly, that a rival holds a card of some rank."""
        if any(card.rank == rank for card in self._known[rival]):
            return 1
        hidden = self.view.hand_sizes[rival - 1] - len(self._known[rival])
        return min(1, hidden * self.unseen_of(rank) / max(1, self._unseen.total()))

    def unseen_of(self, rank: int) -> int:
        return sum(self._unseen[card] for card in _OF_RANK[rank])

    @cached_property
    def best_trade_on_table(self) -> float:
        return max(map(self.best_trade, set(self.view.matches[self.seat - 1])), default=0)

    @cached_property
    def capturable(self) -> dict[int, list[tuple[int, Match]]]:
        """By rank, the rivals' matches that an upgrade would bring to this seat, each with its owner."""
        found: dict[int, list[tuple[int, Match]]] = {rank: [] for rank in RANK_NAMES}
        for rival in self.rivals if self.upgrades_move else ():
            for match in self.view.matches[rival - 1]:
                found[match.rank].append((rival, match))
        return found

    @cached_property
    def _unseen(self) -> Counter[Card]:
        seen = seen_elsewhere(self.view)
        seen.update(self.view.hand)
        return Counter({card: left for card in DECK if (left := 2 - seen.get(card, 0)) > 0})

    @cached_property
    def _known(self) -> dict[int, list[Card]]:
        return known_in_other_hands(self.view)

    @cached_property
    def _within_reach(self) -> set[Card]:
        return set(self.view.row).union(*self._known.values())
