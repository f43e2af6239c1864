"""Making trials. Trial i depends only on the seed and on i, so no trial needs to be kept."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from time import perf_counter
from typing import TYPE_CHECKING, Any

from cardengine.cards import DECK, Card
from cardengine.game import Game
from cardengine.rng import GAMMA, Rng, Stream, mix
from cardwidgets.activities.lab import columns
from cardwidgets.activities.lab.columns import IntColumn, Quantity, anywhere, choose, lookup
from cardwidgets.activities.lab.decks import KINDS, NO_CARD, RAN_OUT
from cardwidgets.activities.lab.experiment import MAX_TRIALS, Experiment
from cardwidgets.activities.lab.measures import RANK, YES, Measure

if TYPE_CHECKING:
    from cardengine.simulation import Plan

# The most trials with numpy and numba, and without them.
_DRAW_LIMITS = MAX_TRIALS, 100_000
_COMPILED_GAME_LIMITS = MAX_TRIALS, 10_000
_PYTHON_DUEL_LIMITS = 100_000, 10_000
_OTHER_GAME_LIMITS = 5000, 1000
_GAMES_AT_ONCE = 100_000
_CARDS_AT_ONCE = 500_000
_PLAIN_CARDS_AT_ONCE = 10_000


def trial_limit(experiment: Experiment) -> int:
    """The most trials of an experiment that this machine offers."""
    if not experiment.game:
        most, plain = _DRAW_LIMITS
    elif experiment.game.takes_deck:
        most, plain = _PYTHON_DUEL_LIMITS if experiment.functions else _COMPILED_GAME_LIMITS
    else:
        most, plain = _OTHER_GAME_LIMITS
    most = most if columns.installed("numba" if experiment.game else "numpy") else plain
    return min(most, experiment.limit or most)


@lru_cache(maxsize=8)
def plan_of(experiment: Experiment, seed: int) -> "Plan":
    return experiment.plan(seed)


class _Widened:
    """A run's narrow columns as arrays of 64 bits, made only for those that a measure asks for."""

    def __init__(self, narrow: Mapping[str, Any]) -> None:
        self._narrow = narrow

    def __getitem__(self, name: str) -> IntColumn:
        return columns.numpy().asarray(self._narrow[name], "int64")


class TrialBatch:
    """From 1 to `most` trials from `start`: as many as are quick and small. `rows` picks some of them."""

    def __init__(self, experiment: Experiment, seed: int, start: int, most: int, seconds: float) -> None:
        self._experiment = experiment
        self._trials: Any
        self._games: list[Game[Any]] = []
        self.results: Mapping[str, Sequence[int]] = {}
        """The facts that the simulator keeps about each game."""
        callers = [measure.caller for measure in experiment.asked if measure.caller is not None]
        if callers:
            most = min(most, 1 + int(seconds / sum(caller.seconds_each for caller in callers)))
        if not experiment.game:
            self._at_once, self._trials = draw_some(experiment, seed, start, most)
            self.size = len(self._trials[0] if self._at_once else self._trials)
            return
        plan = plan_of(experiment, seed)
        if callers:
            deadline = perf_counter() + seconds
            while not self._games or (len(self._games) < most and perf_counter() < deadline):
                self._games.append(plan.played_game(start + len(self._games)))
            rows = [game.result() for game in self._games]
            self.results = {name: [row[name] for row in rows] for name in plan.result_types}
        else:
            self.results = plan.run(start, min(most, _GAMES_AT_ONCE), seconds=seconds).columns
        self.size = len(self.results["winner"])
        self._at_once = columns.use_numpy(self.size)
        if self._at_once:
            self._trials = _Widened(self.results)
        else:
            self._trials = [
                dict(zip(self.results, row, strict=True)) for row in zip(*self.results.values(), strict=True)
            ]

    def kept_rows(self) -> IntColumn | None:
        """The trials that meet the condition, or None if there is none."""
        sieve = self._experiment.sieve
        return columns.rows_where(lambda code: code == YES, self.column(sieve)) if sieve else None

    def column(self, measure: Measure, rows: IntColumn | None = None) -> IntColumn:
        if measure.caller is not None:
            games = self._games if rows is None or not self._games else columns.take(self._games, rows)
            codes = measure.caller(games if self._games else self.cards(rows))
            return columns.numpy().fromiter(codes, "int64", len(codes)) if self._at_once else codes
        if not self._at_once:
            trials = self._trials if rows is None else columns.take(self._trials, rows)
            return [int(measure.of(trial)) for trial in trials]
        values = measure.of(self._trials).astype("int64", copy=False)
        return values if rows is None else values[rows]

    def cards(self, rows: IntColumn | None = None) -> list[tuple[Card, ...]]:
        """The cards of each draw."""
        if not self._at_once:
            trials = self._trials if rows is None else columns.take(self._trials, rows)
            return [tuple([DECK[order] for order in trial if order < NO_CARD]) for trial in trials]
        deck = columns.numpy().array([*DECK, None, None], object)
        places = [deck.take(orders if rows is None else orders[rows]).tolist() for orders in self._trials]
        hands = zip(*places, strict=True)
        return [tuple(filter(None, hand)) for hand in hands] if self._experiment.until else list(hands)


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


def _deal_many(experiment: Experiment, seed: int, start: int, count: int) -> Iterator[Quantity]:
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


def _stopped(experiment: Experiment, dealt: Iterator[Quantity]) -> list[Quantity]:
    """The cards up to the one that was waited for, then NO_CARD; and last RAN_OUT, if it never came."""
    if not experiment.until:
        return list(dealt)
    cards = []
    going: Quantity = True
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
