"""The widget that carries a Session's messages.

Of anywidget it uses only `on_msg` and `send`, and of traitlets only `Int`, so that Pyodide can run it over
small stand-ins. No trait is synced: views and saved states travel as messages, and a notebook stores neither.
"""

import hashlib
import json
import os
import sys
import threading
import weakref
from collections import Counter
from contextlib import suppress
from typing import Any, Generic, TypeVar

import anywidget
import traitlets

from cardwidgets.activities import Action, Activity, read_list, read_str
from cardwidgets.activities.results.orders import ClassLink
from cardwidgets.activities.session import Message, Session
from cardwidgets.widgets.modules import STATIC, sources

ActivityType = TypeVar("ActivityType", bound=Activity)

_widgets: "weakref.WeakSet[ActivityWidget[Any]]" = weakref.WeakSet()
_made: Counter[tuple[str, str]] = Counter()


class ActivityWidget(anywidget.AnyWidget, Generic[ActivityType]):
    """Shows an activity. `key` holds the arguments that made it, and names its browser storage."""

    _esm = (STATIC / "core" / "loader.js").read_text(encoding="utf-8")

    revision = traitlets.Int(0)
    """Rises with every change: `widget.observe(callback, "revision")`."""

    def __init__(self, activity: ActivityType, key: object = None) -> None:
        self.activity = activity
        self._key = _fingerprint(key)
        _made[type(self).__name__, self._key] += 1
        self._place = _made[type(self).__name__, self._key]
        self._session = Session(activity)
        self._session.handlers |= {"hello": self._hello, "modules": self._modules}
        self._session.handlers["class"] = ClassLink(self._session).handle
        # JupyterLab delivers a page's messages on one thread while it runs cells on another.
        self._turn = threading.RLock()
        super().__init__()
        self.on_msg(self._receive)
        _widgets.add(self)
        _watch_cells()

    @property
    def last_error(self) -> Exception | None:
        """The exception behind the page's last "Something went wrong". Raise it to see its traceback."""
        return self._session.last_error

    def act(self, action: Action) -> Any:
        """Do what a click would, and redraw. Raises CardError if the action is refused."""
        with self._turn:
            result = self._session.act(action)
            self._redraw()
        return result

    def refresh(self) -> None:
        """Redraw if Python has changed the activity. In a notebook this happens after every cell."""
        with self._turn:
            if self._session.notice_change():
                self._redraw()

    def close(self) -> None:
        _widgets.discard(self)
        # ipywidgets also closes a widget whose arguments were refused before it was set up.
        if hasattr(self, "_turn"):
            super().close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._summary()})"

    def _summary(self) -> str:
        return ""

    def _redraw(self) -> None:
        self.send(self._session.state())
        self.revision = self._session.number

    def _receive(self, widget: object, request: object, buffers: object) -> None:
        with self._turn:
            self.send(self._session.handle(request))
            try:
                self.revision = self._session.number
            except Exception as error:
                # ipywidgets would print an observer's traceback, and so send it to the browser.
                self._session.last_error = error

    def _hello(self, request: Message) -> Message:
        about = {
            "name": type(self).__name__,
            "key": self._key,
            "place": self._place,
            "module": self.activity.module,
            "link_names": list(self.activity.link_names),
            "notebook": _fingerprint(os.environ.get("JPY_SESSION_NAME")),
        }
        paths = ["theme.css", "core/shell.js", self.activity.module]
        return {"about": about, "modules": sources(paths, _had(request))}

    def _modules(self, request: Message) -> Message:
        return {"modules": sources([read_str(request, "path")], _had(request))}


def _had(request: Message) -> list[str]:
    return [str(path) for path in read_list(request, "have", default=())]


def _fingerprint(value: object) -> str:
    try:
        text = json.dumps(value, sort_keys=True, default=_describe)
    except TypeError:  # Keys that JSON cannot hold or sort.
        text = repr(value)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _describe(value: object) -> str:
    """A function's repr holds its address, which differs in every kernel."""
    return getattr(value, "__qualname__", None) or repr(value)


def _watch_cells() -> None:
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if shell and _after_cell not in shell.events.callbacks["post_run_cell"]:
        shell.events.register("post_run_cell", _after_cell)


def _after_cell(result: object) -> None:
    for widget in list(_widgets):
        # One broken widget must not put its traceback under every cell. Its page reports the fault.
        with suppress(Exception):
            widget.refresh()
