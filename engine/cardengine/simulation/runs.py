"""A whole run in one call: spread over threads, with progress, and able to stop."""

import sys
import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from time import perf_counter
from typing import Any

from cardengine.bots import Bot
from cardengine.bots.players import MAX_BATTLES
from cardengine.simulation import chunks
from cardengine.simulation.columns import DEAL_FACTS, extend, games_in, new_columns
from cardengine.simulation.matchup import checked_span
from cardengine.simulation.pieces import checked_threads, pieces_of
from cardengine.simulation.plan import Plan
from cardengine.simulation.results import Results

Progress = Callable[[int, int], object]

_MANY_GAMES = 1_000_000
"""A longer run saves memory by working out the facts about its deals again if they are asked for."""
_QUIET_SECONDS = 2.0


def simulate(
    game: str,
    games: int = 10_000,
    *,
    seed: int | None = None,
    bots: Sequence[Bot] = (),
    deals: Sequence[Mapping[str, Any]] = (),
    deck: str | Sequence[str] | None = None,
    start: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
    battle_limit: int = MAX_BATTLES,
    **rules: Any,
) -> Results:
    """Play many games: `simulate("war", games=1_000_000, down_cards=1).battles.mean()`.

    `progress(done, games)` is called as the run goes, and stops it by returning True. So does Ctrl-C, with a
    warning. Either way the result holds the games so far, and a later `start` carries on from there.
    """
    plan = Plan(game, seed, rules=rules, bots=bots, deals=deals, deck=deck, battle_limit=battle_limit)
    results, interrupted = run_plan(plan, start, games, threads, progress)
    if interrupted:
        warnings.warn(f"Stopped after {len(results):,} of {games:,} games.", stacklevel=2)
    return results


def run_plan(
    plan: Plan, start: int, games: int, threads: int | None, progress: Progress | None
) -> tuple[Results, bool]:
    """The results, and whether Ctrl-C cut them short."""
    start, games = checked_span(start, games)
    threads = checked_threads(threads)
    play = chunks.runner_for(plan, games)
    pieces = pieces_of(plan, play, start, games, threads)
    columns = new_columns(plan.result_types)
    if games > _MANY_GAMES and chunks.has_routine(plan):
        columns = {name: column for name, column in columns.items() if name not in DEAL_FACTS}
    began, line, interrupted = perf_counter(), _ProgressLine(), False
    try:
        with closing(pieces), closing(line):
            for piece in pieces:
                extend(columns, piece)
                if (progress or line.show)(games_in(columns), games):
                    break
    except KeyboardInterrupt:
        interrupted = True
        # It may have come between one column and the next.
        done = min(map(len, columns.values()))
        if not done:
            raise
        for column in columns.values():
            del column[done:]
    return Results(plan, start, columns, perf_counter() - began), interrupted


class _ProgressLine:
    """One line on a terminal or under a notebook's cell, for a run that turns out to be long."""

    def __init__(self) -> None:
        watched = "ipyroutine" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        self._due = perf_counter() + _QUIET_SECONDS if watched else float("inf")
        self._width = 0

    def show(self, done: int, games: int) -> None:
        if perf_counter() >= self._due:
            self._due = perf_counter() + 0.25
            text = f"{done:,} of {games:,} games ({done / games:.0%})"
            self._width = len(text)
            print(f"\r{text}", end="", file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._width:
            print("\r" + " " * self._width + "\r", end="", file=sys.stderr, flush=True)
