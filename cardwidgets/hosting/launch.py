"""Start the server from the command line's options, and stop it cleanly."""

import asyncio
import contextlib
import signal
import sys
import threading
import webbrowser
from pathlib import Path
from socket import socket

from cardengine import CardError
from cardwidgets.catalogue import lessons_folder, read_catalogue
from cardwidgets.hosting import event_loop, network, processes
from cardwidgets.hosting.extension import Extension

MOST_KERNELS = 150


def serve(
    *,
    host: str | None,
    port: int,
    folder: Path | None,
    open_browser: bool,
    classroom: bool,
    class_file: Path | None,
    max_kernels: int,
    warm: int | None,
) -> None:
    """Serve until interrupted."""
    if not 1 <= max_kernels <= MOST_KERNELS:
        raise CardError(f"--max-kernels must be from 1 to {MOST_KERNELS}, not {max_kernels}.")
    if warm is not None and warm < 0:
        raise CardError(f"--warm must be 0 or more, not {warm}.")
    if class_file and not classroom:
        raise CardError("--class-file needs --classroom.")
    folder = (folder or lessons_folder()).resolve()
    if not read_catalogue(folder):
        raise CardError(f"There are no notebooks in {folder}.")
    host = host or (network.EVERY_NETWORK if classroom else network.LOOPBACK)
    sockets = network.listen(host, port)
    port = sockets[0].getsockname()[1]
    address = network.public_address(host, port)

    with contextlib.ExitStack() as stack:
        extension = (
            _open_classroom(address, network.own_address(host, port), class_file, folder)
            if classroom
            else None
        )
        if extension:
            stack.callback(extension.close)
        processes.prepare()
        warm = (30 if classroom else 2) if warm is None else warm
        runner = stack.enter_context(asyncio.Runner(loop_factory=event_loop.new_loop))
        stack.enter_context(contextlib.suppress(KeyboardInterrupt))
        runner.run(_run(sockets, address, folder, extension, max_kernels, warm, open_browser))


def _open_classroom(address: str, teacher_address: str, file: Path | None, folder: Path) -> Extension:
    from cardwidgets.classroom import Classroom
    from cardwidgets.hosting.pages import layout

    return Classroom(
        address=address, teacher_address=teacher_address, file=file, folder=folder, layout=layout
    )


async def _run(
    sockets: list[socket],
    address: str,
    folder: Path,
    extension: Extension | None,
    max_kernels: int,
    warm: int,
    open_browser: bool,
) -> None:
    # jsonschema imports this optional checker if it can, and it builds a parser that takes longer
    # than all the rest of start-up. Nothing here checks an IRI.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from cardwidgets.hosting.app import LessonServer

    stopping, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) != signal.SIG_IGN:
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stopping.set))

    server = LessonServer(folder, extension, max_kernels=max_kernels, warm=warm)
    async with server.serving(sockets):
        print(f"The lessons are at {address}")
        if extension:
            print(extension.greeting())
        print("Press Ctrl+C to stop.", flush=True)
        if open_browser:
            page = extension.teacher_url if extension else address
            threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
        await stopping.wait()
