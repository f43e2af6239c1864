"""Making trials. Trial i depends only on the seed and on i, so no trial needs to be kept."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from cardengine.cards import DECK, Card
from cardengine.deals import shuffled_war_deal
from cardengine.rng import GAMMA, Rng, Stream, mix
from cardwidgets.activities.lab import columns
from cardwidgets.activities.lab.columns import Column, Value, anywhere, choose, lookup
from cardwidgets.activities.lab.decks import KINDS, NO_CARD, RAN_OUT
from cardwidgets.activities.lab.experiment import MAX_TRIALS, Experiment
from cardwidgets.activities.lab.measures import RANK, Measure

if TYPE_CHECKING:
    from cardengine.simulation import Plan

PLAIN_DRAW_LIMIT = 100_000
PLAIN_WAR_LIMIT = 10_000
SPLIT_LIMIT = 1000
_GAMES_AT_ONCE = 100_000
_CARDS_AT_ONCE = 500_000
_PLAIN_CARDS_AT_ONCE = 10_000


def trial_limit(experiment: Experiment) -> int:
    """The most trials of an experiment that this machine offers."""
    if experiment.source == "draw":
        most = MAX_TRIALS if columns.installed("numpy") else PLAIN_DRAW_LIMIT
    elif experiment.source == "split":
        most = SPLIT_LIMIT
    else:
        most = MAX_TRIALS if columns.installed("numba") else PLAIN_WAR_LIMIT
    return min(most, experiment.limit or most)


@lru_cache(maxsize=8)
def plan_of(experiment: Experiment, seed: int) -> "Plan":
    from cardengine.simulation import Plan

    deals = [] if experiment.deal is None else [shuffled_war_deal(experiment.deal)]
    bots: Any = experiment.bots
    return Plan(experiment.source, seed=seed, rules=experiment.rules, bots=bots, deals=deals)


class _Widened:
    """A run's narrow columns as arrays of 64 bits, made only for those that a measure asks for."""

    def __init__(self, narrow: Mapping[str, Any]) -> None:
        self._narrow = narrow

    def __getitem__(self, name: str) -> Column:
        return columns.numpy().asarray(self._narrow[name], "int64")


def measure_some(
    experiment: Experiment, seed: int, start: int, count: int, measures: Sequence[Measure], seconds: float
) -> list[Column]:
    """A column for each measure, of 1 to `count` trials from `start`: as many as are quick and small."""
    trials: Any
    if experiment.source == "draw":
        at_once, trials = draw_some(experiment, seed, start, count)
    else:
        part = plan_of(experiment, seed).run(start, min(count, _GAMES_AT_ONCE), seconds=seconds)
        if at_once := columns.use_numpy(len(part)):
            trials = _Widened(part.columns)
        else:
            rows = zip(*part.columns.values(), strict=True)
            trials = [dict(zip(part.columns, row, strict=True)) for row in rows]
    if at_once:
        return [measure.of(trials).astype("int64", copy=False) for measure in measures]
    return [[int(measure.of(trial)) for trial in trials] for measure in measures]


def draw_some(experiment: Experiment, seed: int, start: int, count: int) -> tuple[bool, list[Any]]:
    """True and an array for each card drawn, or without numpy, False and a list of cards for each trial."""
    if columns.use_numpy(count):
        count = min(count, _CARDS_AT_ONCE // max(experiment.most_draws, len(experiment.cards) // 2, 16))
        return True, _stopped(experiment, _deal_many(experiment, seed, start, count))
    deck = [card.order for card in experiment.cards]
    count = min(count, _PLAIN_CARDS_AT_ONCE // experiment.most_draws)
    trials = range(start, start + count)
    return False, [_stopped(experiment, _deal_one(experiment, deck, seed, trial)) for trial in trials]


def cards_drawn(experiment: Experiment, seed: int, trial: int) -> list[Card]:
    _, [orders] = draw_some(experiment, seed, trial, 1)
    return [DECK[order] for order in orders if order < NO_CARD]


def _deal_one(experiment: Experiment, deck: list[int], seed: int, trial: int) -> Iterator[int]:
    """The first steps of a Fisher and Yates shuffle."""
    rng = Rng(seed, Stream.SAMPLE, trial)
    left = deck if experiment.replace else deck.copy()
    for _ in range(experiment.most_draws):
        place = rng.below(len(left))
        yield left[place]
        if not experiment.replace:
            left[place] = left[-1]
            left.pop()


def _deal_many(experiment: Experiment, seed: int, start: int, count: int) -> Iterator[Value]:
    """`_deal_one` for many trials side by side, with the very numbers that their generators would give."""
    np = columns.numpy()
    mix_all: Any = mix
    stream = (mix(seed + GAMMA) + (Stream.SAMPLE << 32)) % 2**64
    states = mix_all(np.arange(start, start + count, dtype="uint64") + stream)
    deck = np.array([card.order for card in experiment.cards], "uint8")
    size = len(deck)
    decks, tops = (deck, 0) if experiment.replace else (np.tile(deck, count), np.arange(count) * size)
    for _ in range(experiment.most_draws):
        states += GAMMA
        places = tops + ((mix_all(states) >> 32) * size >> 32).astype("int64")
        yield decks[places].astype("int16")
        if not experiment.replace:
            size -= 1
            decks[places] = decks[tops + size]


def _stopped(experiment: Experiment, dealt: Iterator[Value]) -> list[Value]:
    """The cards up to the one that was waited for, then NO_CARD; and last RAN_OUT, if it never came."""
    if not experiment.until:
        return list(dealt)
    cards = []
    going: Value = True
    ranks_seen = 0
    for card in dealt:
        cards.append(choose(going, card, NO_CARD))
        if experiment.until == "pair":
            bit = 1 << lookup(RANK, card)
            going, ranks_seen = going & (ranks_seen & bit == 0), ranks_seen | bit
        else:
            going = going & (lookup(KINDS[experiment.until].table, card) == 0)
        if not anywhere(going):
            break
    return [*cards, choose(going, RAN_OUT, NO_CARD)]
