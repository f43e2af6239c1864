"""Other processes that play on the engine, which in one process can use only one core.

They are plain subprocesses: `multiprocessing` would import the user's script again, or fork their threads.
"""

import gc
import json
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    from subprocess import Popen

MOST_WORKERS = 16
IDLE_SECONDS = 30.0
"""A worker that nobody needs ends by itself. So does one whose parent has gone."""

_SIZE_BYTES = 4
_PROGRAM = "import sys; sys.path.append(sys.argv[1]); from cardengine.simulation.service import work; work()"
_idle: "list[Popen[bytes]]" = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def are_possible() -> bool:
    return bool(sys.executable) and sys.platform != "emscripten" and not getattr(sys, "frozen", False)


def are_waiting() -> bool:
    return any(worker.poll() is None for worker in list(_idle))


def send(request: dict[str, Any]) -> bytes:
    """A backend that hands the request to an idle worker, or else to a new one. Thread-safe."""
    worker = _free_worker()
    assert worker.stdin
    assert worker.stdout
    try:
        _write(worker.stdin, json.dumps(request).encode())
        reply = _read(worker.stdout)
    except BaseException:
        _end(worker)
        raise
    _idle.append(worker)
    return reply


def serve(answer: Callable[[object], bytes]) -> None:
    """The worker's side: answer requests on the standard streams."""
    # What has been loaded lives for ever, and games leave few cycles, so the collector can look less often.
    gc.freeze()
    gc.set_threshold(50_000)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    with suppress(OSError):
        while True:
            leave = threading.Timer(IDLE_SECONDS, os._exit, [0])
            leave.daemon = True
            leave.start()
            request = _read(sys.stdin.buffer)
            leave.cancel()
            _write(sys.stdout.buffer, answer(json.loads(request)))


def _free_worker() -> "Popen[bytes]":
    from subprocess import DEVNULL, PIPE, Popen

    with suppress(IndexError):
        while (worker := _idle.pop()).poll() is not None:
            _end(worker)
        return worker
    # -I and -S keep out the user's own files and all other packages, and make the start quick.
    command = [sys.executable, "-I", "-S", "-c", _PROGRAM, str(Path(__file__).parents[2])]
    return Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)


def _end(worker: "Popen[bytes]") -> None:
    with suppress(OSError), worker:
        worker.kill()


def _write(stream: IO[bytes], message: bytes) -> None:
    stream.write(len(message).to_bytes(_SIZE_BYTES) + message)
    stream.flush()


def _read(stream: IO[bytes]) -> bytes:
    size = int.from_bytes(stream.read(_SIZE_BYTES))
    if not size or len(message := stream.read(size)) < size:
        raise ConnectionError("The other process has ended.")
    return message
