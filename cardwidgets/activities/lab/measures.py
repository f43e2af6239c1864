"""What can be measured in a trial. Each measure gives a whole number: a size, or an outcome's code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from itertools import pairwise
from typing import Any

from cardengine.cards import DECK, RANK_NAMES, SUITS
from cardengine.matches import strength_of
from cardengine.odds.counting import MATCH_LABELS
from cardengine.text import Text, msg
from cardwidgets.activities.lab.columns import Value, choose, larger, lookup
from cardwidgets.activities.lab.decks import KINDS, per_card

# A trial with no length counts as longer than any that has one.
UNFINISHED = 1_000_001
ENDLESS = 1_000_002
LONGEST_GAME = 100_000
NARROW = 13
"""A measure with at most this many outcomes can split another into groups."""
OF_TARGET = ("count", "any", "first", "last", "before")
"""The measures that look for an experiment's target."""

RANK = per_card(lambda card: card.rank)
_COLOUR = KINDS["red"].table
_SUIT = per_card(lambda card: SUITS.index(card.suit))
_CARD = per_card(lambda card: card.order)
_LENGTH = per_card(lambda card: 1, ran_out=UNFINISHED)
_MATCH = tuple(list(MATCH_LABELS).index(strength_of(a, b) or "none") for a in DECK for b in DECK)

Cards = Sequence[Value]
Named = Mapping[int, tuple[str, Text]]
_NO_END: Named = {ENDLESS: ("endless", msg("Endless")), UNFINISHED: ("unfinished", msg("Unfinished"))}


@dataclass(frozen=True)
class Measure:
    label: Text
    of: Callable[[Any], Value]
    """From the cards drawn, or from a game's row of results."""
    numbers: range = range(0)
    """The sizes that it can have. A measure of named outcomes has none."""
    named: Named = field(default_factory=dict)
    """Each named outcome's name and label, by its code."""
    sees: tuple[int, ...] = _CARD
    """It cannot tell apart cards that have the same entry here."""
    reach: int | None = None
    """It looks at only this many of the first cards."""
    mean: Text | None = None
    """What the mean of its sizes is called."""

    @property
    def narrow(self) -> bool:
        return len(self.numbers) + len(self.named) <= NARROW

    def name_of(self, code: int) -> int | str:
        return self.named[code][0] if code in self.named else code

    def label_of(self, code: int) -> Text | str:
        return self.named[code][1] if code in self.named else f"{code:,}"


def _named(labels: Mapping[str, Text]) -> Named:
    return dict(enumerate(labels.items()))


def _either(yes: Text, no: Text, names: tuple[str, str] = ("yes", "no")) -> Named:
    return _named(dict(zip(names, (yes, no), strict=True)))


def _differ(cards: Cards, first: int) -> Value:
    return (lookup(RANK, cards[first]) != lookup(RANK, cards[first + 1])) * 1


def _higher(cards: Cards) -> Value:
    first, second = lookup(RANK, cards[0]), lookup(RANK, cards[1])
    return (first < second) + 2 * (first == second)


def _matches(cards: Cards) -> Value:
    unpaired = pairs = 0
    for card in cards:
        bit = 1 << lookup(RANK, card)
        pairs = pairs + (unpaired & bit != 0)
        unpaired = unpaired ^ bit
    return pairs


def _streak(cards: Cards) -> Value:
    current = longest = cards[0] * 0 + 1
    for before, after in pairwise(lookup(_COLOUR, card) for card in cards):
        current = current * (before == after) + 1
        longest = larger(longest, current)
    return longest


def _total(table: Sequence[int], cards: Cards) -> Value:
    return sum(lookup(table, card) for card in cards)


def _length(cards: Cards) -> Value:
    drawn = _total(_LENGTH, cards)
    return choose(drawn > UNFINISHED, UNFINISHED, drawn)


_TIES = ("tie", "no tie")
_OF_FIRST_CARDS = {
    "tie": Measure(
        msg("Whether the first two cards tie"),
        lambda cards: _differ(cards, 0),
        named=_either(msg("Tie"), msg("No tie"), _TIES),
        sees=RANK,
        reach=2,
    ),
    "second_tie": Measure(
        msg("Whether the next two cards tie"),
        lambda cards: _differ(cards, 2),
        named=_either(msg("Next two tie"), msg("Next two differ"), _TIES),
        sees=RANK,
        reach=4,
    ),
    "higher": Measure(
        msg("Which of the first two cards is higher"),
        _higher,
        named=_named({"first": msg("First higher"), "second": msg("Second higher"), "tie": msg("Tie")}),
        sees=RANK,
        reach=2,
    ),
    "match": Measure(
        msg("The match that the first two cards make"),
        lambda cards: lookup(_MATCH, cards[0] * len(DECK) + cards[1]),
        named=_named(MATCH_LABELS),
        reach=2,
    ),
    "rank": Measure(
        msg("Rank of the first card"),
        lambda cards: lookup(RANK, cards[0]),
        named={rank: (name.lower(), msg("{rank}", rank=name)) for rank, name in RANK_NAMES.items()},
        sees=RANK,
        reach=1,
    ),
    "suit": Measure(
        msg("Suit of the first card"),
        lambda cards: lookup(_SUIT, cards[0]),
        named=_named({name: KINDS[name].many for name in ("club", "diamond", "heart", "spade")}),
        sees=_SUIT,
        reach=1,
    ),
}


def _of_target(target: str, draws: int) -> dict[str, Measure]:
    card, many, table = KINDS[target]

    def none_in(part: slice, label: Text, yes: Text, no: Text) -> Measure:
        return Measure(
            label,
            lambda cards: (_total(table, cards[part]) == 0) * 1,
            named=_either(yes, no),
            sees=table,
            reach=1 if part.stop == 1 else None,
        )

    return {
        "count": Measure(
            msg("Number of {cards}", cards=many),
            lambda cards: _total(table, cards),
            range(draws + 1),
            sees=table,
            mean=msg("Mean number of {cards}", cards=many),
        ),
        "any": none_in(
            slice(None),
            msg("Whether any card is {card}", card=card),
            msg("Has {card}", card=card),
            msg("No {cards}", cards=many),
        ),
        "first": none_in(
            slice(1),
            msg("Whether the first card is {card}", card=card),
            msg("First is {card}", card=card),
            msg("First is not {card}", card=card),
        ),
        "last": none_in(
            slice(-1, None),
            msg("Whether the last card is {card}", card=card),
            msg("Last is {card}", card=card),
            msg("Last is not {card}", card=card),
        ),
        "before": none_in(
            slice(-1),
            msg("Whether {card} came before the last card", card=card),
            msg("Had {card} earlier", card=card),
            msg("No {cards} earlier", cards=many),
        ),
    }


@cache
def draw_measures(draws: int, target: str, until: bool) -> Mapping[str, Measure]:
    """The measures that suit a draw, the usual one first. With `until`, `draws` is the most it can take."""
    measures = {
        **{name: measure for name, measure in _OF_FIRST_CARDS.items() if (measure.reach or 0) <= draws},
        **_of_target(target, draws),
        "matches": Measure(
            msg("Number of matches"),
            _matches,
            range(draws // 2 + 1),
            sees=RANK,
            mean=msg("Mean number of matches"),
        ),
        "streak": Measure(
            msg("Longest streak of one colour"),
            _streak,
            range(1, draws + 1),
            sees=_COLOUR,
            mean=msg("Mean longest streak"),
        ),
        "total": Measure(
            msg("Sum of the ranks (an ace is 14)"),
            lambda cards: _total(RANK, cards),
            range(2, 14 * draws + 1),
            sees=RANK,
            mean=msg("Mean sum of the ranks"),
        ),
    }
    if until:
        length = Measure(
            msg("Number of cards drawn"),
            _length,
            range(1, draws + 1),
            {UNFINISHED: _NO_END[UNFINISHED]},
            mean=msg("Mean number of cards drawn"),
        )
        return {
            "length": length,
            **{name: measures[name] for name in ("count", "any", "first", "rank", "suit")},
        }
    if draws == 1:
        return {name: measures[name] for name in ("first", "rank", "suit", "count")}
    return measures


def _winners(seats: int, no_winner: Mapping[str, Text]) -> Named:
    wins = {f"seat {seat}": msg("Seat {seat} wins", seat=seat) for seat in range(1, seats + 1)}
    return _named({**wins, **no_winner})


@cache
def war_measures() -> Mapping[str, Measure]:
    """For War and Arneson's War."""
    from cardengine.simulation import REASONS

    endings = {"won": msg("Won"), "draw": msg("Drawn"), **dict(_NO_END.values())}
    ending_of = [list(endings).index(reason) if reason in endings else 0 for reason in REASONS]
    no_end_of = [{"endless": ENDLESS, "unfinished": UNFINISHED}.get(reason, 0) for reason in REASONS]

    def size(label: Text, mean: Text, column: str, lowest: int) -> Measure:
        return Measure(
            label,
            lambda game: larger(game[column], lookup(no_end_of, game["reason"])),
            range(lowest, LONGEST_GAME + 1),
            _NO_END,
            mean=mean,
        )

    def winner(game: Mapping[str, Value]) -> Value:
        return choose(game["winner"] > 0, game["winner"] - 1, lookup(ending_of, game["reason"]) + 1)

    no_winner = {name: label for name, label in endings.items() if name != "won"}
    return {
        "battles": size(msg("Battles in a game"), msg("Mean number of battles"), "battles", 1),
        "wars": size(msg("Wars in a game"), msg("Mean number of wars"), "wars", 0),
        "winner": Measure(msg("Who wins"), winner, named=_winners(2, no_winner)),
        "ending": Measure(
            msg("How the game ends"), lambda game: lookup(ending_of, game["reason"]), named=_named(endings)
        ),
        "aces": Measure(
            msg("Aces dealt to seat 1"), lambda game: game["aces"], range(5), mean=msg("Mean number of aces")
        ),
    }


@cache
def split_measures(seats: int) -> Mapping[str, Measure]:
    def lead(game: Mapping[str, Value]) -> Value:
        return game["score_1"] - reduce(larger, (game[f"score_{seat}"] for seat in range(2, seats + 1)))

    return {
        "winner": Measure(
            msg("Who wins"),
            lambda game: choose(game["winner"] > 0, game["winner"] - 1, seats),
            named=_winners(seats, {"draw": msg("Shared win")}),
        ),
        "score": Measure(
            msg("Seat 1's score"),
            lambda game: game["score_1"],
            range(-10_000, 10_001),
            mean=msg("Seat 1's mean score"),
        ),
        "lead": Measure(
            msg("Seat 1's lead over the best other score"),
            lead,
            range(-20_000, 20_001),
            mean=msg("Seat 1's mean lead"),
        ),
        "moves": Measure(
            msg("Moves in a game"),
            lambda game: game["moves"],
            range(1, LONGEST_GAME + 1),
            mean=msg("Mean number of moves"),
        ),
    }
