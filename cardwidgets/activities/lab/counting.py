"""Every way that a draw can come out, with one case standing for all that some measures cannot tell apart.

Cards that a measure looks at by their place are listed one by one. The rest are a multiset, which icepool
counts.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from math import comb
from typing import Any, NamedTuple

from cardengine.cards import DECK, RANK_NAMES, Card
from cardwidgets.activities.lab.measures import Measure

_MOST_WORK = 1_000_000
"""About a second's worth, in units of one card looked at by one measure."""
_WORK_OF_A_STEP = 5

Case = tuple[Sequence[int], int]
"""The cards drawn, by their order in the deck, and the number of equally likely draws that they stand for."""


class TooMuchWorkError(Exception):
    """The count would keep a page waiting."""


class Sampling(NamedTuple):
    deck: Sequence[Card]
    cards: int
    replace: bool


def places_of(draw: Sampling, measures: Sequence[Measure]) -> list[int]:
    """The places, from 0, at which it matters which card is there."""
    if any(measure.caller is not None for measure in measures):
        return list(range(draw.cards))
    return sorted({place % draw.cards for measure in measures for place in measure.places})


def sees_whole_hand(measures: Sequence[Measure]) -> bool:
    return any(measure.adds or measure.fold for measure in measures)


def cases_of(draw: Sampling, measures: Sequence[Measure]) -> Iterator[Case]:
    """Raises TooMuchWorkError, perhaps part of the way through."""
    places = places_of(draw, measures)
    copies = _copies(draw.deck, [measure.adds or measure.sees for measure in measures])
    work = _Work()
    work.add(len(copies) ** len(places) * len(places) * len(measures))
    others = draw.cards - len(places)
    hands = _Hands(draw, others, measures, work) if others and sees_whole_hand(measures) else None
    for placed, ways in _in_every_order(copies, len(places), draw.replace):
        for rest, more_ways in hands.beside(placed) if hands else [((0,) * others, 1)]:
            cards = list(rest)
            for place, card in zip(places, placed, strict=True):
                cards.insert(place, card)
            yield cards, ways * more_ways


class _Work:
    done = 0

    def add(self, amount: int) -> None:
        self.done += amount
        if self.done > _MOST_WORK:
            raise TooMuchWorkError


def _copies(deck: Sequence[Card], tables: Sequence[Sequence[int]]) -> dict[int, int]:
    """For each group of cards that are alike in every table: its lowest card, and its size."""
    alike: dict[tuple[int, ...], list[int]] = {}
    for card in deck:
        alike.setdefault(tuple(table[card.order] for table in tables), []).append(card.order)
    return {orders[0]: len(orders) for orders in alike.values()}


def _in_every_order(copies: Mapping[int, int], length: int, replace: bool) -> list[Case]:
    cases: list[Case] = [((), 1)]
    for _ in range(length):
        cases = [
            ((*cards, card), ways * left)
            for cards, ways in cases
            for card, count in copies.items()
            if (left := count if replace else count - cards.count(card))
        ]
    return cases


class _Hands:
    """The hands that the cards in no particular place can make, one for each result of the measures."""

    def __init__(self, draw: Sampling, size: int, measures: Sequence[Measure], work: _Work) -> None:
        self._draw, self._size, self._work = draw, size, work
        self._measures = len(measures)
        self._folds = list({measure.fold for measure in measures if measure.fold})
        tables = list({measure.adds for measure in measures if measure.adds})
        # All the sums travel as one number, each in bits of its own.
        self._adds = [sum(each[card.order] << 40 * n for n, each in enumerate(tables)) for card in DECK]
        self._rank = [card.rank if self._folds else 0 for card in DECK]
        self._copies = _copies(draw.deck, [self._adds, self._rank])
        lowest = {(self._adds[card], self._rank[card]): card for card in self._copies}
        self._group = {
            card.order: lowest[self._adds[card.order], self._rank[card.order]] for card in draw.deck
        }
        self._known: dict[tuple[int, ...], list[Case]] = {}

    def beside(self, placed: Sequence[int]) -> list[Case]:
        taken = tuple(sorted(self._group[card] for card in placed))
        if taken not in self._known:
            self._known[taken] = self._count(taken)
        self._work.add(len(self._known[taken]) * self._draw.cards * self._measures)
        return self._known[taken]

    def _count(self, taken: Sequence[int]) -> list[Case]:
        import icepool  # type: ignore[import-untyped]

        left = Counter(self._copies) - Counter(() if self._draw.replace else taken)
        # A fold steps through every rank, so one that the deck lacks still needs an outcome.
        absent = set(RANK_NAMES) - {self._rank[card] for card in left} if self._folds else set()
        extra = [card.order for card in DECK if card.rank in absent and card.suit == DECK[0].suit]
        last_of_rank = set({DECK[card].rank: card for card in sorted([*left, *extra])}.values())
        placed = Counter(self._rank[card] for card in taken)
        adds, folds, work = self._adds, self._folds, self._work
        start = (None, 0, 0, 0, tuple(fold.start for fold in folds))
        examples: dict[Any, tuple[int, ...]] = {start: ()}
        """A hand so far for each state."""

        class Evaluator(icepool.MultisetEvaluator[int, str]):  # type: ignore[misc]
            def extra_outcomes(self, outcomes: Sequence[int]) -> list[int]:
                return extra

            def initial_state(self, order: Any, outcomes: Any, /, *sizes: Any, **_: Any) -> Any:
                if order != icepool.Order.Ascending:
                    raise icepool.UnsupportedOrder
                return start

            def next_state(self, state: Any, order: Any, card: int, /, *counts: int) -> Any:
                work.add(_WORK_OF_A_STEP)
                (_, size, sums, of_rank, folded), [count] = state, counts
                of_rank += count if folds else 0
                if folds and card in last_of_rank:
                    rank = DECK[card].rank
                    held = of_rank + placed[rank]
                    folded = tuple(
                        [fold.step(own, rank, held) for fold, own in zip(folds, folded, strict=True)]
                    )
                    of_rank = 0
                after = card, size + count, sums + adds[card] * count, of_rank, folded
                if after not in examples:
                    examples[after] = examples[state] + (card,) * count
                return after

            def final_outcome(self, state: Any, order: Any, outcomes: Any, /, *sizes: Any, **_: Any) -> str:
                return "".join(map(chr, examples[state]))

        if self._draw.replace:
            hands, total = icepool.Die(left).pool(self._size), left.total() ** self._size
        else:
            hands, total = icepool.Deck(left).deal(self._size), comb(left.total(), self._size)
        found = Evaluator().evaluate(hands)
        scale = found.denominator()
        return [(list(map(ord, hand)), ways * total // scale) for hand, ways in found.items()]
