"""What can be measured in a trial. Each measure gives a whole number: a size, or an outcome's code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from itertools import pairwise
from typing import Any, Protocol

from cardengine.cards import DECK, RANK_NAMES, SUITS
from cardengine.errors import whole_number
from cardengine.matches import strength_of
from cardengine.odds.counting import MATCH_LABELS
from cardengine.text import Text, msg, plural
from cardwidgets.activities.lab import hands
from cardwidgets.activities.lab.columns import Quantity, choose, counts_of, larger, lookup
from cardwidgets.activities.lab.decks import KINDS, per_card

# A trial with no length counts as longer than any that has one.
UNFINISHED = 1_000_001
ENDLESS = 1_000_002
LONGEST_GAME = 100_000
YES = 0
"""The code of a measure that is true or false, when it is true."""
NARROW = 13
"""A measure with at most this many outcomes can split another into groups."""
OF_TARGET = ("count", "any", "first", "last", "before")
"""The measures that look for an experiment's target."""
_RANK_WORDS = ("twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens")
COUNT_NAMES = {_RANK_WORDS[int(kind) - 2] if kind.isdigit() else f"{kind}s": kind for kind in KINDS}
"""The names of the measures that count one kind of card, such as `hearts`."""

RANK = per_card(lambda card: card.rank)
_COLOUR = KINDS["red"].table
_SUIT = per_card(lambda card: SUITS.index(card.suit))
_CARD = per_card(lambda card: card.order)
_LENGTH = per_card(lambda card: 1, ran_out=UNFINISHED)
_MATCH = tuple(list(MATCH_LABELS).index(strength_of(a, b) or "none") for a in DECK for b in DECK)

Drawn = Sequence[Quantity]
Named = Mapping[int, tuple[str, Text]]
NO_END: Named = {ENDLESS: ("endless", msg("Endless")), UNFINISHED: ("unfinished", msg("Unfinished"))}


class Calling(Protocol):
    """Somebody's own function, which gives a code for each tuple of cards or finished game."""

    seconds_each: float
    results: list[Any]

    def __call__(self, subjects: Sequence[Any]) -> list[int]: ...

    def code_named(self, name: str) -> int: ...


@dataclass(frozen=True, eq=False)
class Measure:
    label: Text
    of: Callable[[Any], Quantity]
    """From the cards drawn, or from a game's row of results."""
    numbers: range = range(0)
    """The sizes that it can have. A measure of named outcomes has none."""
    named: Named = field(default_factory=dict)
    """Each named outcome's name and label, by its code."""
    mean: Text | None = None
    """What the mean of its sizes is called."""
    says: Callable[[Text | None, int], Text] | None = None
    """Words for `at least` and 2, say. None in place of the first means that there is none."""
    otherwise: Text | None = None
    """Words for its one outcome not happening."""
    true_or_false: bool = False
    caller: Calling | None = None

    # What it depends on, for an exact count.
    sees: tuple[int, ...] = _CARD
    """It cannot tell apart cards that have the same entry here."""
    places: Sequence[int] = ()
    """It looks at the cards in these places, where -1 is the last."""
    adds: tuple[int, ...] | None = None
    """It looks at the sum of every card's entry here."""
    fold: hands.RankFold | None = None
    parts: tuple["Measure", ...] = ()
    """It follows from these."""

    @property
    def narrow(self) -> bool:
        return len(self.numbers) + len(self.named) <= NARROW

    def name_of(self, code: int) -> int | str:
        return self.named[code][0] if code in self.named else code

    def label_of(self, code: int) -> Text | str:
        return self.named[code][1] if code in self.named else f"{code:,}"


def named_in_order(labels: Mapping[str, Text]) -> Named:
    return dict(enumerate(labels.items()))


def _either(yes: Text, no: Text, names: tuple[str, str] = ("yes", "no")) -> Named:
    return named_in_order(dict(zip(names, (yes, no), strict=True)))


def _differ(cards: Drawn, first: int) -> Quantity:
    return (lookup(RANK, cards[first]) != lookup(RANK, cards[first + 1])) * 1


def _higher(cards: Drawn) -> Quantity:
    first, second = lookup(RANK, cards[0]), lookup(RANK, cards[1])
    return (first < second) + 2 * (first == second)


def _streak(cards: Drawn) -> Quantity:
    current = longest = cards[0] * 0 + 1
    for before, after in pairwise(lookup(_COLOUR, card) for card in cards):
        current = current * (before == after) + 1
        longest = larger(longest, current)
    return longest


def _total(table: Sequence[int], cards: Drawn) -> Quantity:
    return sum(lookup(table, card) for card in cards)


def _length(cards: Drawn) -> Quantity:
    drawn = _total(_LENGTH, cards)
    return choose(drawn > UNFINISHED, UNFINISHED, drawn)


_TIES = ("tie", "no tie")
_OF_FIRST_CARDS = {
    "tie": Measure(
        msg("Whether the first two cards tie"),
        lambda cards: _differ(cards, 0),
        named=_either(msg("Tie"), msg("No tie"), _TIES),
        sees=RANK,
        places=(0, 1),
    ),
    "second_tie": Measure(
        msg("Whether the next two cards tie"),
        lambda cards: _differ(cards, 2),
        named=_either(msg("Next two tie"), msg("Next two differ"), _TIES),
        sees=RANK,
        places=(2, 3),
    ),
    "higher": Measure(
        msg("Which of the first two cards is higher"),
        _higher,
        named=named_in_order(
            {"first": msg("First higher"), "second": msg("Second higher"), "tie": msg("Tie")}
        ),
        sees=RANK,
        places=(0, 1),
    ),
    "match": Measure(
        msg("The match that the first two cards make"),
        lambda cards: lookup(_MATCH, cards[0] * len(DECK) + cards[1]),
        named=named_in_order(MATCH_LABELS),
        places=(0, 1),
    ),
    "rank": Measure(
        msg("Rank of the first card"),
        lambda cards: lookup(RANK, cards[0]),
        named={rank: (name.lower(), msg("{rank}", rank=name)) for rank, name in RANK_NAMES.items()},
        sees=RANK,
        places=(0,),
    ),
    "suit": Measure(
        msg("Suit of the first card"),
        lambda cards: lookup(_SUIT, cards[0]),
        named=named_in_order({name: KINDS[name].many for name in ("club", "diamond", "heart", "spade")}),
        sees=_SUIT,
        places=(0,),
    ),
}


def _count(kind: str, draws: int) -> Measure:
    _, many, table = KINDS[kind]
    return Measure(
        msg("Number of {cards}", cards=many),
        lambda cards: _total(table, cards),
        range(draws + 1),
        mean=msg("Mean number of {cards}", cards=many),
        adds=table,
    )


def _count_in_words(kind: str, draws: int) -> Measure:
    card, many, _ = KINDS[kind]

    def says(how: Text | None, n: int) -> Text:
        if how is None:
            return msg("no card is {card}", card=card)
        return plural(
            "{how} {n} card is {card}", "{how} {n} cards are {cards}", n, how=how, card=card, cards=many
        )

    return replace(_count(kind, draws), says=says)


def _of_target(target: str, draws: int) -> dict[str, Measure]:
    card, many, table = KINDS[target]

    def none_in(part: slice, label: Text, yes: Text, no: Text, **depends_on: Any) -> Measure:
        return Measure(
            label,
            lambda cards: (_total(table, cards[part]) == 0) * 1,
            named=_either(yes, no),
            sees=table,
            **depends_on,
        )

    return {
        "count": _count(target, draws),
        "any": none_in(
            slice(None),
            msg("Whether any card is {card}", card=card),
            msg("Has {card}", card=card),
            msg("No {cards}", cards=many),
            adds=table,
        ),
        "first": none_in(
            slice(1),
            msg("Whether the first card is {card}", card=card),
            msg("First is {card}", card=card),
            msg("First is not {card}", card=card),
            places=(0,),
        ),
        "last": none_in(
            slice(-1, None),
            msg("Whether the last card is {card}", card=card),
            msg("Last is {card}", card=card),
            msg("Last is not {card}", card=card),
            places=(-1,),
        ),
        "before": none_in(
            slice(-1),
            msg("Whether {card} came before the last card", card=card),
            msg("Had {card} earlier", card=card),
            msg("No {cards} earlier", cards=many),
            adds=table,
            places=(-1,),
        ),
    }


def _of_ranks(label: Text, fold: hands.RankFold, numbers: range, **words: Any) -> Measure:
    words.setdefault("mean", msg("{name}: the mean", name=label))
    return Measure(
        label, lambda cards: fold.over(counts_of(RANK, cards)), numbers, sees=RANK, fold=fold, **words
    )


def _pairs_in_words(how: Text | None, n: int) -> Text:
    return plural("{how} {n} pair", "{how} {n} pairs", n, how=how) if how else msg("no pair")


def _of_whole_hand(draws: int) -> dict[str, Measure]:
    ranks, same_suit = len(RANK_NAMES), msg("Most cards of one suit")
    return {
        "pairs": _of_ranks(
            msg("Number of pairs"), hands.PAIRS, range(min(ranks, draws // 2) + 1), says=_pairs_in_words
        ),
        "triples": _of_ranks(
            msg("Number of threes of a kind"), hands.TRIPLES, range(min(ranks, draws // 3) + 1)
        ),
        "same_rank": _of_ranks(msg("Most cards of one rank"), hands.SAME_RANK, range(1, draws + 1)),
        "same_suit": Measure(
            same_suit,
            lambda cards: reduce(larger, counts_of(_SUIT, cards)),
            range(1, draws + 1),
            mean=msg("{name}: the mean", name=same_suit),
            adds=tuple(1 << 8 * suit for suit in _SUIT),
        ),
        "run": _of_ranks(
            msg("Longest run of ranks (ace high or low)"), hands.RUN, range(1, min(ranks, draws) + 1)
        ),
        "matches": _of_ranks(
            msg("Number of matches"), hands.MATCHES, range(draws // 2 + 1), mean=msg("Mean number of matches")
        ),
        "streak": Measure(
            msg("Longest streak of one colour"),
            _streak,
            range(1, draws + 1),
            mean=msg("Mean longest streak"),
            sees=_COLOUR,
            places=range(draws),
        ),
        "total": Measure(
            msg("Sum of the ranks (an ace is 14)"),
            lambda cards: _total(RANK, cards),
            range(2, 14 * draws + 1),
            mean=msg("Mean sum of the ranks"),
            adds=RANK,
        ),
    }


@cache
def draw_measures(draws: int, target: str, until: bool) -> Mapping[str, Measure]:
    """The measures that suit a draw, the usual one first. With `until`, `draws` is the most it can take."""
    measures = {
        **{name: measure for name, measure in _OF_FIRST_CARDS.items() if max(measure.places) < draws},
        **_of_target(target, draws),
        **_of_whole_hand(draws),
    }
    if until:
        length = Measure(
            msg("Number of cards drawn"),
            _length,
            range(1, draws + 1),
            {UNFINISHED: NO_END[UNFINISHED]},
            mean=msg("Mean number of cards drawn"),
        )
        return {
            "length": length,
            **{name: measures[name] for name in ("count", "any", "first", "rank", "suit")},
        }
    if draws == 1:
        return {name: measures[name] for name in ("first", "rank", "suit", "count")}
    return measures


@cache
def count_measures(draws: int) -> Mapping[str, Measure]:
    return {name: _count_in_words(kind, draws) for name, kind in COUNT_NAMES.items()}


def card_is(number: int, cards: int) -> dict[str, Measure]:
    """For each kind of card, whether the card in one place (from 1) is of that kind."""
    place = whole_number(number, msg("The card's number"), 1, cards) - 1

    def measure(kind: str) -> Measure:
        card, _, table = KINDS[kind]
        label = msg("card {number} is {card}", number=number, card=card)
        return Measure(
            label,
            lambda cards: 1 - lookup(table, cards[place]),
            named={YES: (kind, label)},
            otherwise=msg("card {number} is not {card}", number=number, card=card),
            true_or_false=True,
            sees=table,
            places=(place,),
        )

    return {kind: measure(kind) for kind in KINDS}
