"""The class's routes. A learner is known by a token in the request, and the teacher by a cookie."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from tornado.web import Finish, RequestHandler

from cardengine import CardError, Text, msg
from cardengine.rng import MAX_SEED
from cardwidgets.activities import read_bool, read_choice, read_int, read_str
from cardwidgets.activities.results.orders import sealed
from cardwidgets.classroom import board, export, real_cards
from cardwidgets.classroom.entries import plain, read_text
from cardwidgets.classroom.room import MAX_ENTRY_BYTES, entry_id
from cardwidgets.classroom.store import StoreError
from cardwidgets.classroom.tally_files import read_tallies
from cardwidgets.languages import LANGUAGES, catalogue, render

if TYPE_CHECKING:
    from cardwidgets.classroom.server import Classroom

REQUESTS_A_MINUTE = 400
"""From one learner's browser, whose every tab asks about forty times."""
JOINS_A_MINUTE = 120
"""From one address, which a whole school may share."""

_POLICY = "default-src 'self' blob: data: 'unsafe-inline'; frame-ancestors 'self'"
_TEACHER_ONLY = msg("Only the teacher can do that. Open the teacher’s link, which the server printed.")


class RateLimit:
    def __init__(self, a_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._most, self._clock = a_minute, clock
        self._since = clock()
        self._counts: Counter[str] = Counter()

    def allows(self, name: str) -> bool:
        if self._clock() - self._since > 60:
            self._since, self._counts = self._clock(), Counter()
        self._counts[name] += 1
        return self._counts[name] <= self._most


class _Handler(RequestHandler):
    def initialize(self, classroom: "Classroom") -> None:
        self.classroom = classroom
        self.room = classroom.room

    @property
    def language(self) -> str:
        asked = self.request.query_arguments.get("lang", [b""])[-1].decode(errors="replace")
        return asked if asked in LANGUAGES else "en"

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", _POLICY)
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    def answer(self, data: dict[str, Any]) -> None:
        self.finish(render(data, self.language))

    def refuse(self, status: int, why: Text | str) -> Finish:
        self.set_status(status)
        return Finish(render({"error": why}, self.language))

    def message(self) -> dict[str, Any]:
        if len(self.request.body) > MAX_ENTRY_BYTES:
            raise self.refuse(
                413, msg("That is too large: the limit is {most:,} bytes.", most=MAX_ENTRY_BYTES)
            )
        with suppress(ValueError, RecursionError):
            if isinstance(message := json.loads(self.request.body), dict):
                return message
        raise CardError(msg("That message could not be read."))

    def prepare(self) -> None:
        # Another site's page cannot set this header without a consent that is never given.
        if self.request.method == "POST" and "X-Cardwidgets" not in self.request.headers:
            raise self.refuse(403, msg("That request did not come from a class page."))

    def log_exception(self, kind: Any, error: BaseException | None, traceback: Any) -> None:
        if isinstance(error, StoreError) or not isinstance(error, CardError):
            super().log_exception(kind, error, traceback)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        why: Text | str = msg("Something went wrong, and that step was not taken. Please try again.")
        if isinstance(error, StoreError):
            # Its own sentence names a file, which is not for learners.
            self.set_status(503)
            why = msg("The class file could not be used. The teacher’s terminal says why.")
        elif isinstance(error, CardError):
            self.set_status(400)
            why = error.text
        self.answer({"error": why})


class PageHandler(_Handler):
    def get(self, name: str) -> None:
        self.finish(self.classroom.page(name, self.language))


class WordsHandler(_Handler):
    def get(self) -> None:
        self.finish({"messages": catalogue(self.language).page_messages})


class QuestionsHandler(_Handler):
    def get(self) -> None:
        self.answer({"questions": real_cards.question_views()})


class _LearnerHandler(_Handler):
    def learner(self, message: dict[str, Any]) -> str:
        token = read_str(message, "token")
        if not re.fullmatch("[0-9a-f]{32}", token):
            raise CardError(msg("That message could not be read."))
        name, address = entry_id(token), self.request.remote_ip or ""
        is_new = name not in self.room.entries and message.get("class") in (None, self.room.id)
        if (is_new and not self.classroom.joins.allows(address)) or not self.classroom.requests.allows(name):
            raise self.refuse(429, msg("That is too many requests. Wait a minute, and try again."))
        return name


class SyncHandler(_LearnerHandler):
    """A page sends what the server has not yet acknowledged, and gets the teacher's orders."""

    def post(self) -> None:
        message = self.message()
        if self.classroom.is_teacher(self):
            status, orders = "teacher", {"teacher": True}
        else:
            status = self.room.sync(self.learner(message), message)
            orders = {} if status == "new-class" else self.room.orders()
        self.answer(
            {"class": self.room.id, "status": status, "orders": sealed(orders, self.classroom.secret)}
        )


class TallyHandler(_LearnerHandler):
    def post(self) -> None:
        message = self.message()
        self.room.add_tally(self.learner(message), message)
        self.answer({"class": self.room.id})


class KeyHandler(_Handler):
    """Swaps the key for a cookie and moves on, so that the key is never in the projector's address bar."""

    def get(self) -> None:
        self.classroom.admit(self, self.get_query_argument("key", ""))
        self.redirect(f"{self.classroom.base}class/board")


class BoardHandler(_Handler):
    def get(self) -> None:
        is_teacher = self.classroom.is_teacher(self)
        self.set_status(200 if is_teacher else 403)
        self.finish(self.classroom.page("board" if is_teacher else "locked", self.language))


class _TeacherHandler(_Handler):
    def prepare(self) -> None:
        super().prepare()
        if not self.classroom.is_teacher(self):
            raise self.refuse(403, _TEACHER_ONLY)


class StateHandler(_TeacherHandler):
    def get(self) -> None:
        choices = ("lesson", "pool", "outcome", "names", "typed")
        asked = {name: self.get_query_argument(name, "") for name in choices}
        self.answer(board.board_view(self.room, self.classroom.served(), asked))


class ExportHandler(_TeacherHandler):
    async def get(self) -> None:
        asked = {"class": self.get_query_argument("class", self.room.id)}
        _, entries = self.room.store.read(read_choice(asked, "class", self.room.store.classes()))
        data = await asyncio.to_thread(export.workbook, list(entries.values()))
        self.set_header("Content-Type", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
        self.finish(data)


class FileHandler(_TeacherHandler):
    async def post(self) -> None:
        asked = {"question": self.get_query_argument("question", "") or None}
        question = read_choice(asked, "question", [*real_cards.QUESTIONS, real_cards.OWN], default=None)
        name = plain(self.get_query_argument("name", ""), 80) or "The file"
        tallies = await asyncio.to_thread(read_tallies, name, self.request.body)
        self.answer(self.room.add_file(name, tallies, question))


class CommandHandler(_TeacherHandler):
    def post(self) -> None:
        message, room = self.message(), self.room
        commands: dict[str, Callable[[], object]] = {
            "pause": lambda: room.pause(read_bool(message, "on")),
            "send": lambda: self._send(message),
            "deal": lambda: room.deal(read_int(message, "seed", 0, MAX_SEED, default=None)),
            "own-deals": room.own_deals,
            "reveal": lambda: room.reveal(read_str(message, "secret", 1000), read_bool(message, "on")),
            "remove": lambda: room.remove(read_str(message, "entry")),
            "codes": lambda: room.add_codes(read_str(message, "text", MAX_ENTRY_BYTES)),
            "new-class": room.new_class,
            "delete": room.delete_everything,
        }
        self.answer({"result": commands[read_choice(message, "type", commands)]()})

    def _send(self, message: dict[str, Any]) -> None:
        lesson = board.lessons(self.room.shown, self.classroom.served()).get(read_str(message, "lesson"))
        if lesson is None or not lesson.page:
            raise CardError(msg("That lesson is not on this server, so nobody can be sent to it."))
        self.room.send_to(lesson.id, lesson.page, read_text(message, "step"))
