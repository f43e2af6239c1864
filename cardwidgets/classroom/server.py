"""The class board as part of a web server: its keys, its pages and its routes."""

import hmac
import io
import json
import re
import secrets
import sys
import time
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import segno
from tornado.web import RequestHandler

from cardengine import CardError, Text, msg
from cardwidgets import catalogue
from cardwidgets.activities.results.orders import SECRET_VARIABLE
from cardwidgets.classroom import handlers
from cardwidgets.classroom.room import Room, entry_id
from cardwidgets.classroom.store import Store, usual_file
from cardwidgets.languages import render
from cardwidgets.widgets.modules import sources

Layout = Callable[[Text, str, str, str], str]
"""Makes a page from its title, body, language and head."""

_CATALOGUE_SECONDS = 5
_TITLES = {
    "join": msg("Join the class"),
    "tally": msg("Send your group’s tally"),
    "board": msg("Class board"),
    "locked": msg("This page is for the teacher"),
}
_LOCKED = msg(
    "Teachers: open the teacher’s link that the server printed. It is new each time the server starts."
)


def page_html(base: str = "/") -> str:
    """The tag that joins the index or a lesson's page to the board at this base URL."""
    return _script(base, "learner")


def _script(base: str, name: str) -> str:
    source = escape(f"{base}static/classroom/{name}.js")
    return f'<script type="module" src="{source}" data-class-base="{escape(base)}"></script>'


class Classroom:
    """`address` is the board as learners reach it. `lessons_at` is where they go once they have joined."""

    def __init__(
        self,
        address: str,
        file: Path | None,
        layout: Layout,
        *,
        teacher_address: str | None = None,
        folder: Path | None = None,
        lessons_at: str | None = "/",
        key: str | None = None,
    ) -> None:
        if key is not None and not re.fullmatch(r"[\w-]{16,200}", key, re.ASCII):
            raise CardError("The teacher's key must be 16 or more letters and digits.")
        self.base = urlsplit(address).path
        self.join_url = f"{address}join"
        self._key = key or secrets.token_hex(16)
        self.teacher_url = f"{teacher_address or address}class/teacher?key={self._key}"
        self.page_html = page_html(self.base)
        self.secret = secrets.token_hex(16)
        self.kernel_environment = {SECRET_VARIABLE: self.secret}
        self.joins = handlers.RateLimit(handlers.JOINS_A_MINUTE)
        self.requests = handlers.RateLimit(handlers.REQUESTS_A_MINUTE)
        # Cookies are shared between ports, and one laptop may run two boards.
        self._cookie = f"cardwidgets-teacher-{entry_id(urlsplit(address).port)[:6]}"
        self._layout, self._folder, self._lessons_at = layout, folder, lessons_at
        self._served: tuple[float, list[catalogue.Entry]] | None = None
        store = Store(file or usual_file())
        try:
            self.room = Room(store)
        except CardError:
            store.close()
            raise

    def routes(self) -> list[Any]:
        paths = {
            "(join|tally)/?": handlers.PageHandler,
            "class/words": handlers.WordsHandler,
            "class/questions": handlers.QuestionsHandler,
            "class/sync": handlers.SyncHandler,
            "class/tally": handlers.TallyHandler,
            "class/teacher": handlers.KeyHandler,
            "class/board": handlers.BoardHandler,
            "class/state": handlers.StateHandler,
            "class/command": handlers.CommandHandler,
            "class/file": handlers.FileHandler,
            "class/export": handlers.ExportHandler,
        }
        return [
            (re.escape(self.base) + path, handler, {"classroom": self}) for path, handler in paths.items()
        ]

    def is_teacher(self, handler: RequestHandler) -> bool:
        return self._is_key(handler.get_cookie(self._cookie) or "")

    def admit(self, handler: RequestHandler, key: str) -> None:
        if self._is_key(key):
            secure = self.teacher_url.startswith("https:")
            handler.set_cookie(
                self._cookie, key, path=self.base, httponly=True, samesite="Lax", secure=secure
            )

    def served(self) -> list[catalogue.Entry]:
        if not self._served or time.monotonic() - self._served[0] > _CATALOGUE_SECONDS:
            self._served = time.monotonic(), catalogue.read_catalogue(self._folder)
        return self._served[1]

    def page(self, name: str, language: str) -> str:
        title = _TITLES[name]
        if name == "locked":
            heading, text = map(escape, render([title, _LOCKED], language))
            body = f'<div class="cw-panel site-notice"><h1>{heading}</h1><p>{text}</p></div>'
            return self._layout(title, body, language, "")
        about = {"lessons": self._lessons_at}
        if name == "board":
            code = segno.make(self.join_url, error="m", micro=False)
            about |= {"join": self.join_url, "qr": code.svg_data_uri(border=3, light="#fff", omitsize=True)}
        styles = "".join(source["css"] for source in sources([f"classroom/{name}.js"]))
        body = (
            f'<div id="class-page" data-about="{escape(json.dumps(about))}"></div>{_script(self.base, name)}'
        )
        return self._layout(title, body, language, f"<style>{styles}</style>")

    def greeting(self) -> str:
        lines = [f"\nLearners join at {self.join_url}", self._terminal_code()] if self._lessons_at else []
        lines += [
            f"Teacher's link: {self.teacher_url}",
            "Whoever has that link can run the class, so project the board and not this window.",
            f"The class's results are kept in {self.room.store.file}",
        ]
        return "\n".join(lines)

    def close(self) -> None:
        self.room.store.close()

    def _is_key(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(errors="replace"), self._key.encode())

    def _terminal_code(self) -> str:
        drawn = io.StringIO()
        segno.make(self.join_url, micro=False).terminal(drawn, compact=True, border=2)
        try:
            drawn.getvalue().encode(sys.stdout.encoding or "ascii")
        except UnicodeError:
            return "Its QR code is on the board."
        return drawn.getvalue()
