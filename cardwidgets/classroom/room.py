"""One class: its entries and the teacher's decisions. A change is stored before it is answered."""

import hashlib
import json
import re
import secrets
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from cardengine import CardError, msg, plural
from cardengine.errors import located, quoted
from cardengine.rng import fresh_seed
from cardwidgets.activities import read_choice, read_dict, read_list, read_str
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
from cardwidgets.classroom.pools import real_pool_id
from cardwidgets.classroom.store import Store
from cardwidgets.classroom.tally_files import Tallies
from cardwidgets.course import lesson_ids, load_lesson

MAX_ENTRIES = 500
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
    def __init__(self, store: Store) -> None:
        self.store = store
        self._enter(next(reversed(store.classes()), None) or store.add_class())

    @property
    def shown(self) -> list[Entry]:
        return [entry for entry in self.entries.values() if not entry.removed]

    def pages(self) -> dict[str, str]:
        """The page that each learner who is here has open."""
        now = time.monotonic()
        return {name: page for name, (page, at) in self._seen.items() if now - at < HERE_SECONDS}

    def orders(self) -> dict[str, Any]:
        return {name: getattr(self.settings, name) for name in ("paused", "sent", "deal", "opened")}

    def sync(self, learner: str, message: dict[str, Any]) -> str:
        """Take a page's news. The answer is `in`, `removed`, or `new-class` for an earlier class's page."""
        if read_str(message, "class", default=self.id) != self.id:
            return "new-class"
        entry = self.entries.get(learner) or Entry(learner, "learner")
        if entry.removed:
            return "removed"
        reports = dict(entry.reports)
        for report in map(checked_report, read_list(message, "reports", 30, default=[])):
            # A request that was held up on the way must not undo a later one.
            if report["sent"] >= reports.get(report["lesson"], report)["sent"]:
                reports[report["lesson"]] = report
        name = read_text(message, "nickname", MAX_NAME) or entry.name
        self._put([replace(entry, name=name, reports=reports)])
        self._seen[learner] = read_page(message), time.monotonic()
        return "in"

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
        self._put([entry])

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
            self._put(list(entries.values()))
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
        self._put(list(known.values()))
        return {**counts, "refused": refused, "lesson": lesson}

    def remove(self, name: str) -> None:
        if entry := self.entries.get(name):
            self._put([Entry(name, entry.kind, removed=True)])
            self._seen.pop(name, None)

    def pause(self, on: bool) -> None:
        self._decide(paused=on)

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

    def new_class(self) -> None:
        self._enter(self.store.add_class())

    def delete_everything(self) -> None:
        self.store.wipe()
        self.new_class()

    def _enter(self, class_id: str) -> None:
        self.settings, self.entries = self.store.read(class_id)
        self.id = class_id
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

    def _put(self, entries: Sequence[Entry]) -> None:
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


def _group_key(entry: Entry) -> tuple[str, str]:
    return entry.name.casefold(), real_cards.as_tally(entry.question, entry.counts)["key"]


def _reach(report: Report) -> tuple[int, ...]:
    steps = report["steps"]
    trials = sum(tally["of"] for step in steps for tally in step["tallies"])
    return sum(step["done"] for step in steps), trials, sum(bool(step["wrong"]) for step in steps)
