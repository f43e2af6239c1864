"""Cutting a stretch of a run into pieces, and sharing them among threads."""

import os
from collections import deque
from collections.abc import Generator
from math import inf
from time import perf_counter

from cardengine.errors import whole_number
from cardengine.simulation import chunks, workers
from cardengine.simulation.columns import Columns, extend, games_in, new_columns
from cardengine.simulation.matchup import Matchup
from cardengine.text import msg

Pieces = Generator[Columns, None, None]

MAX_THREADS = 256
_STEP_SECONDS = 0.05
_TRIAL_SECONDS = 0.015
_WORTH_A_START = 20
"""Workers take a while to start, so a run needs this many times the games of its first piece."""


def checked_threads(threads: int | None) -> int:
    if threads is not None:
        return whole_number(threads, msg("The number of threads"), 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def on_every_core(
    plan: Matchup, play: chunks.Runner, start: int, count: int, seconds: float | None
) -> Columns:
    """`count` games, or as many as about `seconds` allow."""
    threads = checked_threads(None)
    if threads == 1 or not chunks.parallel_runner(plan, play):
        return chunks.play_chunk(plan, play, start, count, seconds)
    columns = new_columns(plan.result_types)
    deadline = inf if seconds is None else perf_counter() + seconds
    for piece in _on_threads(plan, play, start, count, threads, deadline):
        extend(columns, piece)
    return columns


def pieces_of(plan: Matchup, play: chunks.Runner, start: int, games: int, threads: int) -> Pieces:
    """All the games, in order, in pieces that each take a moment."""
    if threads > 1 and chunks.parallel_runner(plan, play):
        return _on_threads(plan, play, start, games, threads, inf)
    return _in_turn(plan, play, start, games)


def _in_turn(plan: Matchup, play: chunks.Runner, start: int, games: int) -> Pieces:
    done = 0
    while done < games:
        piece = chunks.play_chunk(plan, play, start + done, games - done, _STEP_SECONDS)
        done += games_in(piece)
        yield piece


def _on_threads(
    plan: Matchup, play: chunks.Runner, start: int, games: int, threads: int, deadline: float
) -> Pieces:
    from concurrent.futures import Future, ThreadPoolExecutor

    # The first piece sizes the rest, since the games of some plans take a thousand times longer than others.
    piece = chunks.play_chunk(plan, play, start, games, 0 if play is chunks.play_compiled else _TRIAL_SECONDS)
    handed_out = games_in(piece)
    size = handed_out * (4 if deadline == inf else 1)
    yield piece
    parallel = chunks.parallel_runner(plan, play) or play
    if parallel is chunks.play_in_worker:
        threads = min(threads, workers.MOST_WORKERS)
        if games < handed_out * _WORTH_A_START and not workers.are_waiting():
            parallel, threads = play, 1
    waiting: deque[Future[Columns]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        while True:
            while handed_out < games and len(waiting) < 3 * threads and perf_counter() < deadline:
                # Smaller pieces near the end let the threads finish together.
                left = games - handed_out
                count = min(size, left, max(left // (2 * threads), size // 16, 1))
                first = start + handed_out
                waiting.append(pool.submit(chunks.play_chunk, plan, parallel, first, count, None))
                handed_out += count
            if not waiting:
                return
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
