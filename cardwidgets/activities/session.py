"""The conversation between a page and an activity, whatever carries it.

A request is `{"id", "kind", ...}` and its reply repeats the id. Every reply has the state's `number`.

| kind | fields | reply |
|---|---|---|
| `open` | `language`, and perhaps `saved` and `link` | the state and the page's `messages` |
| `act` | `number`, `action` | the state and a `result`; or `stale`, if the number is not the latest |
| `ping` | | nothing more |

A state is `view`, `saved` and `language`. Any reply may have an `error`, which is a sentence to show.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from cardengine.errors import CardError
from cardengine.text import Text, msg
from cardwidgets.activities.base import Action, Activity
from cardwidgets.activities.fields import read_choice, read_dict, read_int, read_str
from cardwidgets.languages import LANGUAGES, catalogue, render

Message = dict[str, Any]

MESSAGE_LIMIT = 2_000_000
"""Characters in a request, as JSON: room for a file of 1 MB with its quotes escaped."""
_LINK_VALUE_LIMIT = 8000


class Session:
    """Checks each request, and answers it with data or a plain sentence. It never raises to its carrier."""

    def __init__(self, activity: Activity) -> None:
        self.activity = activity
        self.language = "en"
        self.number = 0
        """Counts changes. An action names the number that its sender last saw."""
        self.last_error: Exception | None = None
        """The last unexpected exception. It is not logged, as a kernel's output reaches the browser."""
        self._saved = self._save()
        self._view: object = None
        self._last_act: Message = {}
        self.handlers: dict[str, Callable[[Message], Message]] = {
            "open": self._open,
            "act": self._act,
            "ping": lambda request: {},
        }
        """What answers each kind of request. A carrier may add its own."""

    def handle(self, request: Any) -> Message:
        request_id = None
        try:
            request_id = render(read_str(request, "id", default=None))
            _check_size(request)
            # A page that heard no reply asks again, and must not have its move played twice.
            if request_id is not None and request_id == self._last_act.get("id"):
                return self._last_act
            reply = self.handlers[read_choice(request, "kind", self.handlers)](request)
        except Exception as error:
            reply = {"error": self._sentence(error)}
        reply = {**reply, "id": request_id, "number": self.number}
        if "result" in reply:
            self._last_act = reply
        return reply

    def act(self, action: Action) -> Any:
        """Act from Python, where an exception is welcome."""
        result = self.activity.act(action)
        self.number += 1
        return result

    def state(self) -> Message:
        view, saved = render(self.activity.view(), self.language), self._save()
        self._view, self._saved = view, saved
        return {"number": self.number, "view": view, "saved": saved, "language": self.language}

    def notice_change(self) -> bool:
        """Whether the activity was changed behind the session's back. If so, older clicks are now stale."""
        view, saved = self._view, self._saved
        self.state()
        changed = saved != self._saved or view not in (None, self._view)
        self.number += changed
        return changed

    def _save(self) -> str:
        return json.dumps(self.activity.save(), separators=(",", ":"), allow_nan=False)

    def _open(self, request: Message) -> Message:
        self.language = read_choice(request, "language", LANGUAGES, default=self.language)
        reply: Message = {"messages": catalogue(self.language).page_messages}
        self.number += self._save() != self._saved
        # What has happened in this kernel is newer than anything that the browser remembers.
        if self.number == 0:
            reply |= self._start(request)
        return reply | self.state()

    def _start(self, request: Message) -> Message:
        reply: Message = {}
        saved = read_str(request, "saved", MESSAGE_LIMIT, default=None)
        if saved is not None:
            problem = self._attempt(lambda: self.activity.restore(_parse(saved)))
            if problem is None:
                return reply
            sentence = msg("Your saved work could not be opened, so it was set aside. {why}", why=problem)
            reply = {"unreadable": True, "error": render(sentence, self.language)}
        link = read_dict(request, "link", default=None) or {}
        if names := [name for name in self.activity.link_names if name in link]:
            problem = self._attempt(
                lambda: self.activity.follow_link({n: read_str(link, n, _LINK_VALUE_LIMIT) for n in names})
            )
            if problem is not None:
                sentence = msg("This link could not be followed. {why}", why=problem)
                reply.setdefault("error", render(sentence, self.language))
        return reply

    def _attempt(self, change: Callable[[], None]) -> str | None:
        """Make a change that can be drawn, or undo it and say why not."""
        try:
            change()
            self.state()
        except Exception as error:
            self._roll_back()
            return self._sentence(error)
        self.number += 1
        return None

    def _act(self, request: Message) -> Message:
        action = read_dict(request, "action")
        if read_int(request, "number", 0, 2**53) != self.number:
            return {"stale": True, **self.state()}
        try:
            result = render(self.activity.act(action), self.language)
            state = self.state()
        except CardError as error:
            # A lesson may count a refused move as a try, so the view can have changed.
            self.notice_change()
            return {"error": self._sentence(error), **self.state()}
        except Exception:
            self._roll_back()
            raise
        self.number += 1
        return {"result": result, **state}

    def _roll_back(self) -> None:
        with suppress(Exception):
            if self._save() == self._saved:
                return
        with suppress(Exception):
            self.activity.restore(json.loads(self._saved))

    def _sentence(self, error: Exception) -> str:
        text: Text | str = msg("Something went wrong, and that step was not taken. Please try again.")
        if isinstance(error, CardError):
            text = error.text
        else:
            self.last_error = error
        return str(render(text, self.language))


def _check_size(request: Mapping[str, Any]) -> None:
    try:
        size = len(json.dumps(request, ensure_ascii=False))
    except (TypeError, ValueError, RecursionError):
        raise CardError(msg("That message could not be read.")) from None
    if size > MESSAGE_LIMIT:
        raise CardError(msg("That is too large: the limit is {most:,} characters.", most=MESSAGE_LIMIT))


def _parse(saved: str) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(saved), dict):
            return data
    raise CardError(msg("It is damaged."))
