"""One class: its entries and the teacher's decisions. A change is stored before it is answered."""

import hashlib
import json
import re
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal

from cardengine import CardError, msg, plural
from cardengine.errors import located, quoted
from cardengine.rng import fresh_seed
from cardwidgets.activities import read_bool, read_choice, read_dict, read_list, read_str
from cardwidgets.activities.results.codes import read_code
from cardwidgets.activities.results.report import Report
from cardwidgets.classroom import real_cards
from cardwidgets.classroom.entries import (
    MAX_NAME,
    Entry,
    checked_counts,
    checked_report,
    plain,
    read_page,
    read_text,
)
from cardwidgets.classroom.merging import merged
from cardwidgets.classroom.people import People, Person
from cardwidgets.classroom.pools import real_pool_id
from cardwidgets.classroom.store import Shelf, Store, StoreError
from cardwidgets.classroom.tally_files import Tallies
from cardwidgets.course import lesson_ids, load_lesson

Standing = Literal["in", "outside", "removed", "new-class"]
"""`outside` has not joined, and `new-class` belongs to another class than the one that is open."""

MAX_ENTRIES = 1500
MAX_DEVICES = 20_000
MAX_ENTRY_BYTES = 200_000
MAX_TYPED_TRIALS = 100_000
MAX_TALLIES = 12
"""Typed tallies from one browser."""
MAX_CODE_LINES = 1000
HERE_SECONDS = 15
_MOST_REMEMBERED = 500
_MOST_NOTES = 20
_LIKE_A_CODE = re.compile(r"\bcw|\w{3,}-\w{3,}-\w{3,}-", re.IGNORECASE)


def entry_id(*parts: object) -> str:
    """An id can be shown and stored, since the browser's token cannot be worked out from it."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:20]


class Room:
    """The class that was opened last, or the one named."""

    def __init__(self, store: Store, class_id: str | None = None) -> None:
        self.store = store
        self._enter(class_id or (store.find_class() if store.classes() else store.add_class()))

    @property
    def name(self) -> str:
        return str(self.store.classes()[self.id])

    @property
    def shown(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if not entry.removed]

    def shelf(self, name: str) -> Shelf:
        """Ask for it each time, since the teacher may have opened another class."""
        if name not in self._shelves:
            self._shelves[name] = Shelf(self.store, self.id, name)
        return self._shelves[name]

    def pages(self) -> dict[str, str]:
        """The page that each learner who is here has open."""
        now = time.monotonic()
        return {name: page for name, (page, at) in self._seen.items() if now - at < HERE_SECONDS}

    def orders(self) -> dict[str, Any]:
        return {name: getattr(self.settings, name) for name in ("paused", "sent", "deal", "opened")}

    def learner_at(self, device: str) -> str:
        """A learner's id is that of their first device."""
        return str(self.shelf("devices").get(device, device))

    def standing(self, learner: str, message: dict[str, Any]) -> Standing:
        if read_str(message, "class", default=self.id) != self.id:
            return "new-class"
        if entry := self.entries.get(learner):
            return "removed" if entry.removed else "in"
        return "outside"

    def sync(self, learner: str, message: dict[str, Any]) -> Standing:
        """Take a page's news. A newcomer joins without a name, unless there is a list to pick one from."""
        standing = self.standing(learner, message)
        may_enter = not self.people.has_list and read_bool(message, "enter", default=True)
        if standing != "in" and not (standing == "outside" and may_enter):
            return standing
        entry = self.entries.get(learner) or Entry(learner, "learner")
        reports = dict(entry.reports)
        for report in map(checked_report, read_list(message, "reports", 30, default=[])):
            reports[report["lesson"]] = merged(reports.get(report["lesson"]), report)
        person = self.people.get(learner) or Person(entry.name)
        if not person.listed:
            person = replace(person, name=read_text(message, "nickname", MAX_NAME) or person.name)
        self._seen[learner] = read_page(message), time.monotonic()
        self.put([replace(entry, name=person.name, reports=reports)])
        self.people.admit(learner, person)
        return "in"

    def join(self, device: str, name: str, code: str) -> str:
        """Begin under a name or, with a personal code, carry on. Gives the learner's id."""
        if code:
            learner = self.people.holder(name, code)
            if learner != (own := self.learner_at(device)):
                # The browser may have joined without a name on its way here.
                if (visitor := self.entries.get(own)) and not visitor.name and not _has_done(visitor):
                    self.remove(own)
                if len(self.shelf("devices")) >= MAX_DEVICES:
                    self.shelf("devices").drop(next(iter(self.shelf("devices"))))
                self.shelf("devices").put(device, learner)
            return learner
        learner = self.learner_at(device)
        entry = self.entries.get(learner) or Entry(learner, "learner")
        if entry.removed:
            raise CardError(msg("Your teacher took your results off the board."))
        person, place = self.people.claim(learner, name)
        self.put([replace(entry, name=person.name)])
        self.people.admit(learner, person, place)
        return learner

    def add_tally(self, learner: str, message: dict[str, Any]) -> None:
        """Each form has an id of its own, so that sending it again corrects it."""
        if self.sync(learner, message) != "in":
            raise CardError(msg("Join the class again, and then send your tally."))
        question = read_choice(message, "question", real_cards.QUESTIONS)
        counts = real_cards.counts_for(question, checked_counts(read_dict(message, "counts")))
        if not 1 <= sum(counts.values()) <= MAX_TYPED_TRIALS:
            raise CardError(msg("A tally needs from 1 to {most:,} trials.", most=MAX_TYPED_TRIALS))
        if not (group := read_text(message, "group", MAX_NAME)):
            raise CardError(msg("Give your group a name or a number."))
        name = f"{learner}-{entry_id(read_str(message, 'form'), question)}"
        entry = Entry(name, "tally", group, question=question, counts=counts)
        if name in self.entries and self.entries[name].removed:
            raise CardError(msg("Your teacher removed this tally. Start a new one."))
        if (twin := self._group_like(entry)) and twin.id != name:
            if twin.counts == counts and name not in self.entries:
                return
            raise CardError(
                msg(
                    "{name} has already sent a tally. Change it where it was sent, or use another name.",
                    name=quoted(twin.name),
                )
            )
        if sum(other.startswith(f"{learner}-") for other in {*self.entries, name}) > MAX_TALLIES:
            raise CardError(msg("One device can send at most {most} tallies.", most=MAX_TALLIES))
        self.put([entry])

    def add_file(self, name: str, tallies: Tallies, question: str | None) -> dict[str, Any]:
        """A row takes the place of any earlier tally of the same group and experiment."""
        entries: dict[str, Entry] = {}
        with located(name):
            question = question or real_cards.question_for(tallies.outcomes)
            for group in tallies.groups:
                counts = checked_counts(real_cards.counts_for(question, group.counts))
                entry = Entry("", "file", plain(group.name, MAX_NAME), question=question, counts=counts)
                twin = self._group_like(entry)
                key = twin.id if twin else entry_id(*_group_key(entry))
                if key in entries:
                    raise CardError(msg("Two groups’ names both begin {name}.", name=quoted(entry.name)))
                entries[key] = replace(entry, id=key)
            again = sum(entry.id in entries for entry in self.shown)
            self.put(list(entries.values()))
        said = [plural("{name}: {n} group read.", "{name}: {n} groups read.", len(entries), name=name)]
        if again:
            said.append(
                plural(
                    "{n} group was on the board already, and now has the counts in this file.",
                    "{n} groups were on the board already, and now have the counts in this file.",
                    again,
                )
            )
        return {"said": [*said, *tallies.notes][:_MOST_NOTES], "pool": real_pool_id(entry)}

    def add_codes(self, text: str) -> dict[str, Any]:
        """One code to a line. Of a learner's codes, the one that has got furthest counts."""
        lines = text.splitlines()
        if len(lines) > MAX_CODE_LINES:
            raise CardError(msg("Paste at most {most:,} lines at a time.", most=MAX_CODE_LINES))
        known = {entry.id: entry for entry in self.shown}
        counts = {"added": 0, "updated": 0, "repeated": 0}
        refused, lesson = [], None
        for number, line in enumerate(lines, start=1):
            try:
                learner, report = read_code(line, lesson_ids(), load_lesson)
                report = checked_report(report)
            except CardError as error:
                if _LIKE_A_CODE.search(line):
                    refused.append({"line": number, "text": plain(line, 200), "why": error.text})
                continue
            name, lesson = entry_id(learner, report["lesson"]), report["lesson"]
            before = known[name].reports[lesson] if name in known else None
            is_news = before is None or _reach(report) > _reach(before)
            counts["added" if before is None else "updated" if is_news else "repeated"] += 1
            if is_news:
                known[name] = Entry(name, "code", reports={lesson: report})
        if not refused and not any(counts.values()):
            raise CardError(msg("There is no result code there. A code starts with CW."))
        self.put(list(known.values()))
        return {**counts, "refused": refused, "lesson": lesson}

    def remove(self, name: str, *, keep_on_list: bool = True) -> None:
        """Delete an entry, and all that the class keeps of its learner."""
        if entry := self.entries.get(name):
            self.put([Entry(name, entry.kind, removed=True)])
            self._seen.pop(name, None)
        self.people.remove(name, keep_on_list)
        if name:
            self.store.delete_owned(self.id, name)
        self._shelves = {}

    def pause(self, on: bool) -> None:
        """It holds even when it cannot be stored: the teacher needs the room's attention most then."""
        self.settings = replace(self.settings, paused=on)
        with suppress(StoreError):
            self._decide()

    def send_to(self, lesson: str, page: str, step: str) -> None:
        opened = dict(self.settings.opened)
        if step:
            opened[lesson] = list(dict.fromkeys([*opened.get(lesson, []), step]))[-_MOST_REMEMBERED:]
        sent = {"id": secrets.token_hex(4), "lesson": lesson, "page": page, "step": step}
        self._decide(sent=sent, opened=opened)

    def deal(self, seed: int | None) -> None:
        seed = fresh_seed() if seed is None else seed
        self._decide(deal={"id": secrets.token_hex(4), "seed": seed, "same": True})

    def own_deals(self) -> None:
        if deal := self.settings.deal:
            self._decide(deal={**deal, "id": secrets.token_hex(4), "same": False})

    def reveal(self, name: str, on: bool) -> None:
        others = [each for each in self.settings.revealed if each != name]
        self._decide(revealed=[*others, name][-_MOST_REMEMBERED:] if on else others)

    def new_class(self, name: str = "") -> None:
        self._enter(self.store.add_class(name))

    def open_class(self, class_id: str) -> None:
        if class_id != self.id:
            Room(self.store, class_id)  # A class that cannot be read must not become the one to start with.
            self.store.make_current(class_id)
            self._enter(class_id)

    def delete_class(self, class_id: str) -> None:
        self.store.delete_class(class_id)
        if class_id == self.id:
            self._enter(self.store.find_class() if self.store.classes() else self.store.add_class())

    def delete_everything(self) -> None:
        self.store.wipe()
        self.new_class()

    def _enter(self, class_id: str) -> None:
        (self.settings, self.entries), self.people = self.store.read(class_id), People(self.store, class_id)
        self.id = class_id
        self._shelves: dict[str, Shelf] = {}
        self._seen: dict[str, tuple[str, float]] = {}

    def _group_like(self, entry: Entry) -> Entry | None:
        groups = (
            each for each in self.shown if each.question and each.name.casefold() == entry.name.casefold()
        )
        return next((each for each in groups if _group_key(each) == _group_key(entry)), None)

    def _decide(self, **changes: Any) -> None:
        settings = replace(self.settings, **changes)
        self.store.put_settings(self.id, settings)
        self.settings = settings

    def put(self, entries: Sequence[Entry]) -> None:
        """Store these entries: all of them, or none."""
        changed = {entry.id: entry for entry in entries if entry != self.entries.get(entry.id)}
        if not changed:
            return
        kept = sum(not entry.removed for entry in (self.entries | changed).values())
        if kept > MAX_ENTRIES or len(self.entries | changed) > 2 * MAX_ENTRIES:
            raise CardError(msg("The class board is full: it holds {most} entries.", most=MAX_ENTRIES))
        if any(len(json.dumps(vars(entry))) > MAX_ENTRY_BYTES for entry in changed.values()):
            raise CardError(msg("That is more than the class board can keep for one learner."))
        self.store.put(self.id, changed.values())
        self.entries |= changed


def _has_done(entry: Entry) -> bool:
    return any(step["done"] for report in entry.reports.values() for step in report["steps"])


def _group_key(entry: Entry) -> tuple[str, str]:
    return entry.name.casefold(), real_cards.as_tally(entry.question, entry.counts)["key"]


def _reach(report: Report) -> tuple[int, ...]:
    steps = report["steps"]
    trials = sum(tally["of"] for step in steps for tally in step["tallies"])
    return sum(step["done"] for step in steps), trials, sum(bool(step["wrong"]) for step in steps)
