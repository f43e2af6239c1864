"""The routes by which learners join and report, and by which the teacher gives orders."""

import asyncio
import sys

import segno

from cardengine import CardError, msg
from cardengine.rng import MAX_SEED
from cardwidgets.activities import read_bool, read_choice, read_int, read_str
from cardwidgets.activities.results.orders import sealed
from cardwidgets.classroom import board, export, real_cards, saves
from cardwidgets.classroom.door import Door, Feature, Message
from cardwidgets.classroom.entries import plain, read_text
from cardwidgets.classroom.people import MAX_FULL_NAME, CodeNeededError, folded
from cardwidgets.classroom.room import MAX_ENTRY_BYTES
from cardwidgets.classroom.store import StoreError
from cardwidgets.classroom.tally_files import read_tallies
from cardwidgets.classroom.web import TEACHER, TOO_MANY, Handler, LearnerHandler, TeacherHandler
from cardwidgets.languages import catalogue

_TITLES = {"join": msg("Join the class"), "tally": msg("Send your group’s tally")}


class PageHandler(Handler):
    def get(self, name: str) -> None:
        self.finish(self.door.page(_TITLES[name], f"classroom/{name}.js", self.language))


class WordsHandler(Handler):
    def get(self) -> None:
        self.finish({"messages": catalogue(self.language).page_messages})


class QuestionsHandler(Handler):
    def get(self) -> None:
        self.answer({"questions": real_cards.question_views()})


class JoinHandler(LearnerHandler):
    def get(self) -> None:
        listed = sorted(
            (each for each in self.room.people.values() if each.listed), key=lambda each: folded(each.name)
        )
        self.answer(
            {
                "class": self.room.id,
                "name": self.room.store.classes()[self.room.id].name,
                "teacher": self.door.is_teacher(self),
                "names": [{"name": person.name, "taken": bool(person.code)} for person in listed],
            }
        )

    def post(self) -> None:
        message = self.message()
        device = self.device(message)
        name, code = read_text(message, "name", MAX_FULL_NAME), read_text(message, "code")
        guesser = f"{self.request.remote_ip} {folded(name)}"
        if code and self.door.wrong_codes.is_spent(guesser):
            raise self.refuse(429, TOO_MANY)
        try:
            learner = self.room.join(device, name, code)
        except CodeNeededError as error:
            if code:
                self.door.wrong_codes.allows(guesser)
            raise self.refuse(401, error.text) from None
        self.answer({"class": self.room.id, "you": _about(self.door, learner)})


class SyncHandler(LearnerHandler):
    """A page sends what the server has not yet acknowledged, and gets the teacher's orders."""

    def post(self) -> None:
        message, room = self.message(), self.room
        learner = self.learner(message)
        told: Message = {}
        orders: Message = {}
        if learner == TEACHER:
            status, orders = "teacher", {"teacher": True}
        elif read_bool(message, "teacher", default=False):
            status = "was-teacher"
        else:
            status, told = self._hear(learner, message)
            orders = self.door.orders(learner) if status != "new-class" else {}
        scripts = [script for feature in self.door.features for script in feature.scripts]
        envelope = sealed(orders, self.door.secret)
        self.answer({"class": room.id, "status": status, "orders": envelope, "scripts": scripts, **told})

    def _hear(self, learner: str, message: Message) -> tuple[str, Message]:
        try:
            if (standing := self.room.sync(learner, message)) != "in":
                return standing, {}
            for feature in self.door.features:
                feature.hear(self.room, learner, message)
        except StoreError as error:
            # The page keeps its news, and still gets its orders: Pause must work on a full disk.
            if self.door.strangers.allows(str(error)):
                print(error, file=sys.stderr)
            return self.room.standing(learner, message), {"unkept": True}
        return "in", {"you": _about(self.door, learner)}


def _about(door: Door, learner: str) -> Message:
    """What a learner is told of themself. `clock` lets another device's reports come after the last."""
    person, reports = door.room.people[learner], door.room.entries[learner].reports.values()
    clock = max((report.get("sent", 0) for report in reports), default=0)
    work = saves.stamp(door.room, learner)
    return {"id": learner, "name": person.name, "code": person.code, "clock": clock, "work": work}


class WorkHandler(LearnerHandler):
    def post(self) -> None:
        message = self.message()
        learner = self.learner(message)
        if self.room.standing(learner, message) != "in":
            raise self.refuse(403, msg("Join the class"))
        self.finish(saves.exchange(self.room, learner, message))


class TallyHandler(LearnerHandler):
    def post(self) -> None:
        message = self.message()
        self.room.add_tally(self.learner(message), message)
        self.answer({"class": self.room.id})


class KeyHandler(Handler):
    """Swaps the key for a cookie and moves on, so that the key is never in the projector's address bar."""

    def get(self) -> None:
        self.door.admit(self, self.get_query_argument("key", ""))
        self.redirect(f"{self.door.base}class/board")


class BoardHandler(Handler):
    def get(self) -> None:
        if not self.door.is_teacher(self):
            self.set_status(403)
            self.finish(self.door.locked_page(self.language))
            return
        code = segno.make(self.door.join_url, error="m", micro=False)
        about = {"join": self.door.join_url, "qr": code.svg_data_uri(border=3, light="#fff", omitsize=True)}
        self.finish(self.door.page(msg("Class board"), "classroom/board.js", self.language, about))


class StateHandler(TeacherHandler):
    def get(self) -> None:
        choices = ("lesson", "pool", "outcome", "names", "typed")
        asked = {name: self.get_query_argument(name, "") for name in choices}
        self.answer(board.board_view(self.room, self.door.served(), asked))


class ExportHandler(TeacherHandler):
    async def get(self) -> None:
        asked = {"class": self.get_query_argument("class", self.room.id)}
        _, entries = self.room.store.read(read_choice(asked, "class", self.room.store.classes()))
        data = await asyncio.to_thread(export.workbook, list(entries.values()))
        self.set_header("Content-Type", "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet")
        self.finish(data)


class FileHandler(TeacherHandler):
    async def post(self) -> None:
        asked = {"question": self.get_query_argument("question", "") or None}
        question = read_choice(asked, "question", [*real_cards.QUESTIONS, real_cards.OWN], default=None)
        name = plain(self.get_query_argument("name", ""), 80) or "The file"
        tallies = await asyncio.to_thread(read_tallies, name, self.request.body)
        self.answer(self.room.add_file(name, tallies, question))


class CommandHandler(TeacherHandler):
    def post(self) -> None:
        message = self.message()
        commands = {name: run for feature in self.door.features for name, run in feature.commands.items()}
        self.answer({"result": commands[read_choice(message, "type", commands)](self.door, message)})


def _send(door: Door, message: Message) -> None:
    lesson = board.lessons(door.room.shown, door.served()).get(read_str(message, "lesson"))
    if lesson is None or not lesson.page:
        raise CardError(msg("That lesson is not on this server, so nobody can be sent to it."))
    door.room.send_to(lesson.id, lesson.page, read_text(message, "step"))


FEATURE = Feature(
    routes={
        "(join|tally)/?": PageHandler,
        "class/words": WordsHandler,
        "class/questions": QuestionsHandler,
        "class/join": JoinHandler,
        "class/sync": SyncHandler,
        "class/work": WorkHandler,
        "class/tally": TallyHandler,
        "class/teacher": KeyHandler,
        "class/board": BoardHandler,
        "class/state": StateHandler,
        "class/command": CommandHandler,
        "class/file": FileHandler,
        "class/export": ExportHandler,
    },
    commands={
        "pause": lambda door, order: door.room.pause(read_bool(order, "on")),
        "send": _send,
        "deal": lambda door, order: door.room.deal(read_int(order, "seed", 0, MAX_SEED, default=None)),
        "own-deals": lambda door, order: door.room.own_deals(),
        "reveal": lambda door, order: door.room.reveal(
            read_str(order, "secret", 1000), read_bool(order, "on")
        ),
        "remove": lambda door, order: door.room.remove(read_str(order, "entry")),
        "codes": lambda door, order: door.room.add_codes(read_str(order, "text", MAX_ENTRY_BYTES)),
    },
)
