"""What runs in a kernel's process."""

import contextlib
import importlib
import logging
import os
import sys
from collections.abc import Callable
from typing import Any

from cardwidgets.hosting.simulator import Simulator


def run_kernel(
    ready: Callable[[], None], connection_file: str, folder: str, env: dict[str, str], simulator: Simulator
) -> None:
    """Be an IPython kernel whose tracebacks go to the server's terminal, never to a page."""
    importlib.import_module("cardwidgets.hosting.preload")
    from ipykernel.kernelapp import IPKernelApp
    from traitlets.config import Config

    os.environ.update(env)
    os.chdir(folder)
    with contextlib.suppress(ImportError):
        from cardengine.simulation import set_backend

        set_backend(simulator.ask)
    config = Config()
    config.HistoryManager.enabled = False
    config.InteractiveShell.colors = "nocolor"
    app: Any = IPKernelApp.instance(
        config=config,
        connection_file=connection_file,
        capture_fd_output=False,
        parent_handle=0,
        log_level=logging.CRITICAL,
    )
    app.initialize([])
    app.shell._showtraceback = lambda _kind, _error, lines: print(*lines, sep="\n", file=sys.__stderr__)
    ready()
    app.start()
