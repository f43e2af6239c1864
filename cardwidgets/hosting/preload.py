"""Importing this module loads what every kernel needs, once, before kernels are forked."""

import gc
import importlib
import io
import logging
import pkgutil
import sys
import tokenize
from collections.abc import Callable

from cardwidgets import activities, course, widgets
from cardwidgets.widgets.modules import STATIC, sources

_ALWAYS_NEEDED = (
    "cardwidgets.hosting.ipython",
    "cardwidgets.hosting.kernel_process",
    "ipykernel.debugger",
    "IPython.core.completerlib",
    "IPython.core.debugger",
    "IPython.core.oinspect",
    "IPython.extensions.storemagic",
    "tornado.platform.asyncio",
    "anywidget",
)


def _load() -> None:
    # A dashboard has no debugger, and ipykernel does without one that it cannot import.
    sys.modules.setdefault("debugpy", None)  # type: ignore[arg-type]
    for name in _ALWAYS_NEEDED:
        importlib.import_module(name)
    for package in (activities, widgets):
        for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            _try(importlib.import_module, found.name)
    # A plain import would solve each step to check it, and so load numba into every kernel.
    for lesson in course.lesson_ids():
        _try(course.load_lesson, lesson)
    sources(file.relative_to(STATIC).as_posix() for file in STATIC.rglob("*.js"))
    # The first use compiles a large pattern, which would otherwise delay every first cell.
    list(tokenize.generate_tokens(io.StringIO("pass").readline))
    # A collection writes to every object that it visits, which would unshare the forked memory.
    gc.freeze()


def _try(load: Callable[[str], object], name: str) -> None:
    try:
        load(name)
    except Exception as error:
        # One broken module must not stop every lesson. The notebook that needs it reports it in full.
        logging.getLogger(__name__).info("%s was not preloaded: %s", name, error)


_load()
