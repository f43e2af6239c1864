"""Exact answers, found by putting every kind of case through the same measures as the trials."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, factorial, perm

from cardengine import odds
from cardengine.deals import shuffled_war_deal
from cardwidgets.activities.lab.decks import KINDS, NAMED_DECKS
from cardwidgets.activities.lab.experiment import Experiment
from cardwidgets.activities.lab.measures import OF_TARGET, UNFINISHED

_MOST_CASES = 30_000

Cell = tuple[int, int]
"""A value of the measure, and its group under `by` (0 with no `by`)."""
Cases = Iterable[tuple[Sequence[int], int]]
"""Cards drawn, each with the number of equally likely draws that they stand for."""
Weights = Mapping[tuple[int, ...], int | Fraction]


@lru_cache(maxsize=32)
def exact_cells(experiment: Experiment) -> Mapping[Cell, Fraction] | None:
    """Each cell's chance, given the condition. Empty if that is impossible, and None if it is not known."""
    condition, used = experiment.condition, experiment.used
    weights = _weights(experiment, used)
    if weights is None:
        return None
    cells: dict[Cell, Fraction] = {}
    for values, weight in weights.items():
        value = dict(zip(used, values, strict=True))
        if weight and (not condition or condition.holds(value[condition.name])):
            cell = value[experiment.measure], value.get(experiment.by or "", 0)
            cells[cell] = cells.get(cell, Fraction(0)) + weight
    total = sum(cells.values())
    return {cell: weight / total for cell, weight in cells.items()}


def exact_chances(experiment: Experiment) -> dict[int | str, Fraction] | None:
    """The chance of each outcome that can happen, or None where the lab knows no exact answer."""
    cells = exact_cells(experiment)
    if cells is None:
        return None
    chances: dict[int | str, Fraction] = {}
    for (value, _), chance in sorted(cells.items()):
        name = experiment.measured.name_of(value)
        chances[name] = chances.get(name, Fraction(0)) + chance
    return chances


def exact_value(experiment: Experiment, group: int | None = None) -> Fraction | None:
    """What a run estimates: the chance of the event, or the mean. With `group`, in that group of `by`."""
    event = experiment.followed
    scores = [
        (int(event.holds(value)) if event else value, chance)
        for (value, own_group), chance in (exact_cells(experiment) or {}).items()
        if group in (None, own_group) and (event or value < UNFINISHED)
    ]
    total = sum(chance for _, chance in scores)
    return Fraction(sum(score * chance for score, chance in scores), total) if total else None


def impossible(experiment: Experiment) -> bool:
    """Whether it is known that no trial can meet the condition. Nothing is told of a mystery deck."""
    condition = experiment.condition
    if not condition:
        return False
    if not experiment.mystery:
        alone = exact_cells(experiment.changed(measure=condition.name, by=None, event=None))
        if alone is not None:
            return not alone
    numbers = condition.measure.numbers
    values = [*numbers[:2], *numbers[-1:], *([condition.code] if condition.code in numbers else [])]
    can_loop = experiment.source == "war" and "pickup" in experiment.rules
    values += [code for code, (name, _) in condition.measure.named.items() if can_loop or name != "endless"]
    return not any(map(condition.holds, values))


def _weights(experiment: Experiment, names: Sequence[str]) -> Weights | None:
    if experiment.source != "draw":
        return _aces_dealt(experiment) if names == ["aces"] else None
    if experiment.until:
        return _waiting_times(experiment, experiment.until) if names == ["length"] else None
    measures = [experiment.measures[name] for name in names]
    if names == ["matches"] and not experiment.replace:
        spare = Counter(NAMED_DECKS["split"])
        if Counter(experiment.cards) <= spare:
            hands = odds.hand(list((spare - Counter(experiment.cards)).elements()), experiment.draws)
            return {(int(matches),): ways for matches, ways in hands.counts.items()}
    cases = _cases(experiment, names)
    if cases is None:
        return None
    weights: Counter[tuple[int, ...]] = Counter()
    for cards, ways in cases:
        weights[tuple(int(measure.of(cards)) for measure in measures)] += ways
    return weights


def _aces_dealt(experiment: Experiment) -> Weights:
    if experiment.deal is None:
        return {(int(aces),): ways for aces, ways in odds.aces().counts.items()}
    pile = shuffled_war_deal(experiment.deal)["piles"][0]
    return {(sum(KINDS["ace"].table[card.order] for card in pile),): 1}


def _orders(experiment: Experiment) -> Callable[[int, int], int]:
    """The number of ways to draw, in order, some cards from so many."""
    return pow if experiment.replace else perm


def _waiting_times(experiment: Experiment, until: str) -> Weights:
    orders, most, size = _orders(experiment), experiment.most_draws, len(experiment.cards)
    if until == "pair":
        # sets[n] counts the sets of n cards whose ranks all differ.
        sets = [1] + [0] * most
        for copies in Counter(card.rank for card in experiment.cards).values():
            sets = [ways + copies * fewer for ways, fewer in zip(sets, [0, *sets], strict=False)]
        waits = [ways * factorial(drawn) for drawn, ways in enumerate(sets)]
    else:
        others = size - sum(KINDS[until].table[card.order] for card in experiment.cards)
        waits = [orders(others, drawn) for drawn in range(most + 1)]
    waiting = [Fraction(ways, orders(size, drawn)) for drawn, ways in enumerate(waits)]
    stops: dict[tuple[int, ...], Fraction] = {
        (drawn,): waiting[drawn - 1] - waiting[drawn] for drawn in range(1, most + 1)
    }
    return {**stops, (UNFINISHED,): waiting[most]}


def _cases(experiment: Experiment, names: Sequence[str]) -> Cases | None:
    """One card stands for all that the measures cannot tell from it."""
    measures = [experiment.measures[name] for name in names]
    alike: dict[tuple[int, ...], list[int]] = {}
    for card in experiment.cards:
        alike.setdefault(tuple(measure.sees[card.order] for measure in measures), []).append(card.order)
    copies = {orders[0]: len(orders) for orders in alike.values()}
    reach = max(measure.reach or experiment.draws for measure in measures)
    if len(copies) == 2 and reach > 2 and set(names) <= set(OF_TARGET):
        return _by_ends_and_count(experiment, copies)
    return _in_every_order(copies, reach, experiment.replace) if len(copies) ** reach <= _MOST_CASES else None


def _in_every_order(copies: Mapping[int, int], reach: int, replace: bool) -> Cases:
    cases: list[tuple[Sequence[int], int]] = [((), 1)]
    for _ in range(reach):
        cases = [
            ((*cards, card), ways * left)
            for cards, ways in cases
            for card, count in copies.items()
            if (left := count if replace else count - cards.count(card))
        ]
    return cases


def _by_ends_and_count(experiment: Experiment, copies: Mapping[int, int]) -> Iterator[tuple[list[int], int]]:
    """For measures that see two kinds of card, and care only for the first, the last and how many."""
    orders, between = _orders(experiment), experiment.draws - 2
    one, other = copies
    for first, last, ones in product(copies, copies, range(between + 1)):
        cards = [first, *[one] * ones, *[other] * (between - ones), last]
        ways = orders(copies[one], cards.count(one)) * orders(copies[other], cards.count(other))
        yield cards, ways * comb(between, ones)
