"""Cutting a stretch of a run into pieces, and sharing them among threads."""

import os
from collections import deque
from collections.abc import Generator
from math import inf
from time import perf_counter

from cardengine.errors import whole_number
from cardengine.simulation import chunks
from cardengine.simulation.columns import Columns, extend, games_in, new_columns
from cardengine.simulation.matchup import Matchup
from cardengine.text import msg

Pieces = Generator[Columns, None, None]

MAX_THREADS = 256
_STEP_SECONDS = 0.05


def checked_threads(threads: int | None) -> int:
    if threads is not None:
        return whole_number(threads, msg("The number of threads"), 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def on_every_core(
    plan: Matchup, play: chunks.Runner, start: int, count: int, seconds: float | None
) -> Columns:
    """`count` games, or as many as about `seconds` allow."""
    if play is not chunks.play_compiled or (threads := checked_threads(None)) == 1:
        return chunks.play_chunk(plan, play, start, count, seconds)
    columns = new_columns(plan.result_types)
    for piece in _on_threads(
        plan, start, count, threads, inf if seconds is None else perf_counter() + seconds
    ):
        extend(columns, piece)
    return columns


def pieces_of(plan: Matchup, play: chunks.Runner, start: int, games: int, threads: int) -> Pieces:
    """All the games, in order, in pieces that each take a moment."""
    # Only compiled code lets go of Python's lock, so nothing else gains from threads.
    if threads > 1 and play is chunks.play_compiled:
        return _on_threads(plan, start, games, threads, inf)
    return _in_turn(plan, play, start, games)


def _in_turn(plan: Matchup, play: chunks.Runner, start: int, games: int) -> Pieces:
    done = 0
    while done < games:
        piece = chunks.play_chunk(plan, play, start + done, games - done, _STEP_SECONDS)
        done += games_in(piece)
        yield piece


def _on_threads(plan: Matchup, start: int, games: int, threads: int, deadline: float) -> Pieces:
    from concurrent.futures import Future, ThreadPoolExecutor

    # The first piece sizes the rest, since the games of some plans take a thousand times longer than others.
    piece = chunks.play_compiled(plan, start, games, None)
    handed_out = games_in(piece)
    size = handed_out * (4 if deadline == inf else 1)
    yield piece
    waiting: deque[Future[Columns]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        while True:
            while handed_out < games and len(waiting) < 3 * threads and perf_counter() < deadline:
                # Smaller pieces near the end let the threads finish together.
                left = games - handed_out
                count = min(size, left, max(left // (2 * threads), size // 16, 1))
                first = start + handed_out
                waiting.append(pool.submit(chunks.play_chunk, plan, chunks.play_compiled, first, count, None))
                handed_out += count
            if not waiting:
                return
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
