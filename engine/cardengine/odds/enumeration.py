"""Exact odds for any function of some drawn cards, found by trying every draw."""

import random
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import closing
from fractions import Fraction
from itertools import accumulate
from math import comb, factorial
from numbers import Number
from typing import Any

from cardengine.cards import DECK, Card, by_order, parse_cards
from cardengine.deals import MAX_STAGED_CARDS
from cardengine.errors import CardError, error_in_brief, quoted, whole_number
from cardengine.odds.counting import CardNames
from cardengine.odds.result import Odds
from cardengine.progress import Progress, ProgressLine
from cardengine.text import Text, msg, verbatim

Drawn = tuple[Card, ...]
DrawFunction = Callable[[Drawn], Any]

MAX_CASES = 25_000_000
"""The most draws that are tried. Six cards of a standard deck, in any order, are 20 million."""
MAX_DRAWS = 200
NAMED_DECKS = {"standard": DECK, "split": tuple(sorted(DECK * 2))}

_FEW_CASES = 150_000
"""Up to this many, every order is tried without asking whether order matters."""
_PROBED_CARDS = 50_000
_PROGRESS_STEP = 20_000
_LEFT_OUT = object()


class FunctionOdds(Odds):
    """Odds whose outcomes are whatever a function returned. One that it never returned has no chance."""

    def __getitem__(self, outcome: Any) -> Fraction:
        # "1" where the outcomes are numbers is a slip, not an impossible outcome.
        alike = (isinstance(outcome, Number) == isinstance(other, Number) for other in self.counts)
        if outcome not in self.counts and (outcome in (True, False) or any(alike)):
            return Fraction(0)
        return super().__getitem__(outcome)


def exact(
    function: DrawFunction,
    *,
    deck: CardNames = "standard",
    draws: int = 2,
    replace: bool = False,
    given: DrawFunction | None = None,
    ordered: bool | None = None,
    progress: Progress | None = None,
) -> Odds:
    """The chance of each value of `function(cards)`, among the draws for which `given(cards)` is true.

    `ordered` says whether the order of the cards can change an answer. Left out, it is found by trial.
    """
    cases = _Cases(deck, draws, bool(replace))
    judge = _judge(function, given)
    if ordered is None:
        ordered = cases.count(True) <= _FEW_CASES or _order_matters(judge, cases, cases.sample(), 1)
        if not ordered:
            counts, examples = _tally(judge, cases, False, progress)
            # A rare outcome may have escaped the sample.
            if not _order_matters(judge, cases, examples, 100):
                return _odds(counts, cases, False)
            ordered = True
    counts, _ = _tally(judge, cases, bool(ordered), progress)
    return _odds(counts, cases, bool(ordered))


class _Cases:
    """The different draws from a deck. Twin cards are alike, so one draw may stand for several."""

    def __init__(self, deck: CardNames, draws: int, replace: bool) -> None:
        named = NAMED_DECKS.get(deck.strip().lower()) if isinstance(deck, str) else None
        self.deck = named or tuple(sorted(parse_cards(deck)))
        whole_number(len(self.deck), msg("The number of cards"), 1, MAX_STAGED_CARDS)
        self.draws = whole_number(draws, msg("The number of cards to draw"), 1, MAX_DRAWS)
        if not replace and self.draws > len(self.deck):
            raise CardError(msg("The deck is too small to give {n} cards without replacement.", n=self.draws))
        self.replace = replace
        self.copies = Counter(self.deck)
        self.chance = random.Random(0)

    def count(self, ordered: bool) -> int:
        kinds = len(self.copies)
        if self.replace:
            return int(kinds**self.draws) if ordered else comb(kinds + self.draws - 1, self.draws)
        ways = [1] + [0] * self.draws
        for copies in self.copies.values():
            ways = [
                sum(
                    ways[size - own] * (comb(size, own) if ordered else 1)
                    for own in range(min(copies, size) + 1)
                )
                for size in range(self.draws + 1)
            ]
        return ways[-1]

    def sample(self) -> Iterator[Drawn]:
        for _ in range(_PROBED_CARDS // self.draws):
            take = self.chance.choices if self.replace else self.chance.sample
            yield tuple(sorted(take(self.deck, k=self.draws), key=by_order))

    def batches(self, ordered: bool) -> Iterator[list[tuple[Drawn, int]]]:
        """Every draw, with the number of ordered deals that give it. Unordered draws are lowest first."""
        cards, left = [(card,) for card in self.copies], list(self.copies.values())
        onwards = [*accumulate(reversed(left), initial=0)][::-1]
        spent = int(not self.replace)

        def extend(drawn: Drawn, deals: int, last: int, twins: int) -> Iterator[list[tuple[Drawn, int]]]:
            size, batch = len(drawn) + 1, []
            for kind in range(0 if ordered else last, len(cards)):
                if not (weight := deals * left[kind]):
                    continue
                run = twins + 1 if kind == last else 1
                if not ordered:
                    weight = weight * size // run
                if size == self.draws:
                    batch.append((drawn + cards[kind], weight))
                elif ordered or self.replace or left[kind] + onwards[kind + 1] > self.draws - size:
                    left[kind] -= spent
                    yield from extend(drawn + cards[kind], weight, kind, run)
                    left[kind] += spent
            if batch:
                yield batch

        return extend((), 1, 0, 0)


def _judge(function: DrawFunction, given: DrawFunction | None) -> Callable[[Drawn], Hashable]:
    for name, value in {"function": function, "given": function if given is None else given}.items():
        if not callable(value):
            raise CardError(f"{name} must be a function of the cards, not {quoted(value)}.")
    if given is None:
        return function
    return lambda cards: function(cards) if given(cards) else _LEFT_OUT


def _failure(cards: Drawn, error: Exception) -> CardError:
    hint = ""
    if isinstance(error, TypeError) and "unhashable" in str(error):
        hint = " An outcome must be a value such as True, a number, a word or a tuple."
    return CardError(f"The function failed on the cards {' '.join(cards)} ({error_in_brief(error)}).{hint}")


def _order_matters(judge: DrawFunction, cases: _Cases, hands: Iterator[Drawn], shuffles: int) -> bool:
    for hand in hands:
        others = (tuple(cases.chance.sample(hand, len(hand))) for _ in range(shuffles))
        outcomes = set()
        for cards in (hand, hand[::-1], *others):
            try:
                outcomes.add(judge(cards))
            except Exception as error:
                raise _failure(cards, error) from error
        if len(outcomes) > 1:
            return True
    return False


def _tally(
    judge: DrawFunction, cases: _Cases, ordered: bool, progress: Progress | None
) -> tuple[dict[Any, int], Iterator[Drawn]]:
    """The deals that give each outcome, and a draw for each of the rarest outcomes."""
    total = _checked_count(cases, ordered)
    counts: dict[Any, int] = {}
    examples: dict[Any, Drawn] = {}
    done = reported = 0
    with closing(ProgressLine("draws")) as line:
        for batch in cases.batches(ordered):
            try:
                for cards, deals in batch:
                    if (outcome := judge(cards)) in counts:
                        counts[outcome] += deals
                    else:
                        counts[outcome], examples[outcome] = deals, cards
            except Exception as error:
                raise _failure(cards, error) from error
            done += len(batch)
            if done - reported >= _PROGRESS_STEP or done == total:
                reported = done
                (progress or line.show)(done, total)
    return counts, map(examples.__getitem__, sorted(counts, key=counts.__getitem__)[:100])


def _checked_count(cases: _Cases, ordered: bool) -> int:
    if (total := cases.count(ordered)) <= MAX_CASES:
        return total
    many = f"{total:,}" if total < 10**15 else f"about 10^{len(str(total)) - 1}"
    why = "The order of the cards matters, so there" if ordered else "There"
    raise CardError(
        f"{why} are {many} different draws, and the limit is {MAX_CASES:,}. "
        "Draw fewer cards, use a smaller deck, or simulate the question in a Lab."
    )


def _odds(counts: dict[Any, int], cases: _Cases, ordered: bool) -> Odds:
    left_out = counts.pop(_LEFT_OUT, 0)
    if not counts:
        raise CardError("No draw meets the condition `given`, so there is nothing to count.")
    orders = 1 if ordered or cases.replace else factorial(cases.draws)
    try:
        outcomes = sorted(counts)
    except TypeError:
        outcomes = list(counts)
    basis = _basis(cases, ordered)
    if left_out:
        basis = msg("{counted} Only those that meet the condition are kept.", counted=basis)
    return FunctionOdds(
        {outcome: counts[outcome] // orders for outcome in outcomes},
        {outcome: verbatim(outcome) for outcome in outcomes},
        basis,
        cases.deck,
    )


def _basis(cases: _Cases, ordered: bool) -> Text:
    sizes = {"count": cases.draws, "n": len(cases.deck)}
    if cases.replace:
        return msg("Every way to draw {count} of the {n} cards in order, putting each back.", **sizes)
    if ordered:
        return msg("Every way to turn up {count} of the {n} cards left, in order.", **sizes)
    return msg("Every way to choose {count} of the {n} cards left, in any order.", **sizes)
