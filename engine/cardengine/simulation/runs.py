"""A whole run in one call: spread over threads, with progress, and able to stop."""

import os
import sys
import warnings
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from contextlib import closing
from time import perf_counter
from typing import Any

from cardengine.bots import Bot
from cardengine.bots.players import MAX_BATTLES
from cardengine.errors import whole_number
from cardengine.simulation import chunks
from cardengine.simulation.columns import Columns, column_types, extend, games_in, new_columns
from cardengine.simulation.plan import Plan, checked_span
from cardengine.simulation.results import Results
from cardengine.text import msg

Progress = Callable[[int, int], object]

MAX_THREADS = 256
_STEP_SECONDS = 0.05
_QUIET_SECONDS = 2.0


def simulate(
    game: str,
    games: int = 10_000,
    *,
    seed: int | None = None,
    bots: Sequence[Bot] = (),
    deals: Sequence[Mapping[str, Any]] = (),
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
    plan = Plan(game, seed, rules=rules, bots=bots, deals=deals, battle_limit=battle_limit)
    results, interrupted = run_plan(plan, start, games, threads, progress)
    if interrupted:
        warnings.warn(f"Stopped after {len(results):,} of {games:,} games.", stacklevel=2)
    return results


def checked_threads(threads: int | None) -> int:
    if threads is not None:
        return whole_number(threads, msg("The number of threads"), 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def run_plan(
    plan: Plan, start: int, games: int, threads: int | None, progress: Progress | None
) -> tuple[Results, bool]:
    """The results, and whether Ctrl-C cut them short."""
    start, games = checked_span(start, games)
    threads = checked_threads(threads)
    play = chunks.player_for(plan, games)
    # Only compiled code lets go of Python's lock, so nothing else gains from threads.
    if threads > 1 and play is chunks.play_compiled:
        pieces = _on_threads(plan, start, games, threads)
    else:
        pieces = _in_turn(plan, play, start, games)
    columns = new_columns(column_types(plan.game, plan.players))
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


def _in_turn(plan: Plan, play: chunks.Player, start: int, games: int) -> Generator[Columns, None, None]:
    done = 0
    while done < games:
        piece = chunks.play_chunk(plan, play, start + done, games - done, _STEP_SECONDS)
        done += games_in(piece)
        yield piece


def _on_threads(plan: Plan, start: int, games: int, threads: int) -> Generator[Columns, None, None]:
    """Pieces in order, sized by the first: the games of some plans take a thousand times longer."""
    from concurrent.futures import Future, ThreadPoolExecutor

    piece = chunks.play_compiled(plan, start, games, None)
    handed_out = games_in(piece)
    size = 4 * handed_out
    yield piece
    waiting: deque[Future[Columns]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        while waiting or handed_out < games:
            while handed_out < games and len(waiting) < 3 * threads:
                # Smaller pieces near the end let the threads finish together.
                left = games - handed_out
                count = min(size, left, max(left // (2 * threads), size // 16, 1))
                waiting.append(
                    pool.submit(
                        chunks.play_chunk, plan, chunks.play_compiled, start + handed_out, count, None
                    )
                )
                handed_out += count
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


class _ProgressLine:
    """One line on a terminal or under a notebook's cell, for a run that turns out to be long."""

    def __init__(self) -> None:
        watched = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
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
