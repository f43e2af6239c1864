"""What runs in a kernel's process."""

import importlib
import logging
import os
import sys
from collections.abc import Callable
from typing import Any

from cardengine.simulation import set_backend
from cardwidgets.hosting.simulator import Simulator


def run_kernel(
    ready: Callable[[], None], connection_file: str, folder: str, env: dict[str, str], simulator: Simulator
) -> None:
    """Be an IPython kernel whose tracebacks go to the server's terminal, never to a page."""
    importlib.import_module("cardwidgets.hosting.preload")
    from ipykernel.kernelapp import IPKernelApp
    from ipywidgets import register_comm_target
    from traitlets.config import Config

    os.environ.update(env)
    os.chdir(folder)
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
    # ipywidgets does this when it is imported, but then there was no kernel yet.
    register_comm_target()
    ready()
    app.start()
