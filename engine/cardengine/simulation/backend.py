"""Handing chunks to a simulator in another process, and the form of the request and the reply."""

import json
import zlib
from collections.abc import Callable, Mapping
from typing import Any

from cardengine.errors import CardError
from cardengine.simulation.columns import Columns, new_columns
from cardengine.simulation.matchup import Matchup
from cardengine.text import msg

Backend = Callable[[dict[str, Any]], bytes]

FORMAT = 1
MOST_GAMES = 250_000
MOST_MILLISECONDS = 100
"""One request is short, so that one learner's long run cannot keep the others waiting."""

_CHECK_BYTES = 4
_send: Backend | None = None


def set_backend(send: Backend | None) -> None:
    """Have `send(request)` play every chunk whose bots are not functions. It must return `answer(request)`.

    This process then never loads numba. If `send` raises OSError, the chunk is played here as plain Python.
    """
    global _send
    _send = send


def is_set() -> bool:
    return _send is not None


def ask(plan: Matchup, start: int, count: int, seconds: float | None, send: Backend | None = None) -> Columns:
    """Games from `send`, or else from the shared simulator."""
    if (send := send or _send) is None:
        raise ConnectionError("there is no shared simulator")
    wanted = MOST_MILLISECONDS if seconds is None else round(min(max(seconds * 1000, 0), MOST_MILLISECONDS))
    count = min(count, MOST_GAMES)
    request = {"format": FORMAT, "plan": plan.as_dict(), "start": start, "count": count, "ms": wanted}
    return _unpacked(request, send(request), new_columns(plan.result_types))


def packed(request: Mapping[str, Any], columns: Columns) -> bytes:
    """The columns one after another, in this machine's byte order, behind a checksum."""
    body = b"".join(columns.values())
    return _checksum(request, body) + body


def _unpacked(request: Mapping[str, Any], reply: bytes, columns: Columns) -> Columns:
    body = memoryview(reply)[_CHECK_BYTES:]
    games, spare = divmod(len(body), sum(column.itemsize for column in columns.values()))
    if spare or not 0 < games <= request["count"] or reply[:_CHECK_BYTES] != _checksum(request, body):
        raise CardError(msg("The shared simulator's reply was damaged. Please run the games again."))
    for column in columns.values():
        size = games * column.itemsize
        column.frombytes(body[:size])
        body = body[size:]
    return columns


def _checksum(request: Mapping[str, Any], body: bytes | memoryview) -> bytes:
    # It covers the request too, so that a late reply to an earlier one is never taken for this one's.
    return zlib.crc32(body, zlib.crc32(json.dumps(request, sort_keys=True).encode())).to_bytes(_CHECK_BYTES)
