"""The gradebook: how each learner did in each lesson."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypedDict

from cardwidgets.activities.results.report import Report, StepResult
from cardwidgets.classroom.entries import LEARNER_KINDS, labels, reach
from cardwidgets.classroom.people import folded
from cardwidgets.classroom.room import Room

_UNMARKED_KINDS = ("explain", "prediction", "explore", "step")
_LAB = "probability-lab"
_HEADINGS = {
    "done": "steps done",
    "steps": "steps",
    "right_first_time": "right first time",
    "marked": "marked steps done",
    "hints": "hints",
    "ticket_right": "exit ticket right",
    "ticket_of": "exit ticket questions",
}


@dataclass
class Learner:
    """One person, with their work in class and their homework. They may be only a name on the class list."""

    id: str
    name: str
    reports: dict[str, Report]
    school_id: str = ""
    is_code: bool = False


class Marks(TypedDict):
    name: str
    lesson: str
    steps: int
    done: int
    marked: int
    right_first_time: int | None
    """None for a result code, which does not hold every try."""
    hints: int | None
    ticket_right: int | None
    ticket_of: int | None


def learners(room: Room) -> list[Learner]:
    """In the order of their names. Homework goes to the learner of that name, if there is just one."""
    called = labels(list(room.entries.values()), named=True)
    found = {
        key: Learner(key, each.name, {}, each.school_id) for key, each in room.people.items() if each.listed
    }
    entries = [entry for entry in room.shown if entry.kind in LEARNER_KINDS]
    for entry in entries:
        if entry.kind != "homework":
            own = found.setdefault(entry.id, Learner(entry.id, called[entry.id], {}))
            own.reports, own.is_code = dict(entry.reports), entry.kind == "code"
    names = Counter(folded(each.name) for each in found.values())
    by_name = {folded(each.name): each for each in found.values() if names[folded(each.name)] == 1}
    for entry in entries:
        if entry.kind == "homework":
            own = by_name.get(folded(entry.name)) or found.setdefault(
                entry.id, Learner(entry.id, entry.name, {})
            )
            for lesson, report in entry.reports.items():
                own.reports[lesson] = max(own.reports.get(lesson, report), report, key=reach)
    return sorted(found.values(), key=lambda each: _in_order(each.name))


def _in_order(name: str) -> tuple[str, int]:
    """Learner 2 comes before Learner 10."""
    stem = folded(name).rstrip("0123456789")
    return stem, int(folded(name)[len(stem) :] or 0)


def is_marked(step: StepResult) -> bool:
    return step.get("marked", step["kind"] not in _UNMARKED_KINDS)


def is_first_try(step: StepResult) -> bool:
    """A report from before hints were counted has only its wrong answers to go by."""
    if "marked" in step:
        return step.get("first_try", False)
    return step["done"] and is_marked(step) and not step["wrong"]


def is_begun(report: Report) -> bool:
    """More was done than opening the page."""
    return any(
        step["done"] or step["wrong"] or step["tallies"] or "hints" in step for step in report["steps"]
    )


def asked_of(report: Report) -> list[StepResult]:
    """The steps that count: those done, and those that the teacher did not leave out."""
    return [step for step in report["steps"] if step["done"] or not step.get("excused")]


def marks_of(learner: Learner, lesson: str) -> Marks:
    steps = asked_of(learner.reports[lesson])
    done = [step for step in steps if step["done"]]
    tickets = [step for step in done if step["kind"] == "ticket" and "of" in step]
    return {
        "name": learner.name,
        "lesson": lesson,
        "steps": len(steps),
        "done": len(done),
        "marked": sum(map(is_marked, done)),
        "right_first_time": None if learner.is_code else sum(map(is_first_try, done)),
        "hints": sum(step.get("hints", 0) for step in steps) if any("marked" in s for s in steps) else None,
        "ticket_right": sum(step.get("right", 0) for step in tickets) if tickets else None,
        "ticket_of": sum(step["of"] for step in tickets) if tickets else None,
    }


def _lessons_of(learner: Learner) -> list[str]:
    return [lesson for lesson, report in learner.reports.items() if lesson != _LAB and is_begun(report)]


def all_marks(room: Room) -> list[Marks]:
    return [marks_of(learner, lesson) for learner in learners(room) for lesson in _lessons_of(learner)]


def gradebook(room: Room) -> Iterator[Sequence[object]]:
    """A header, and one row for each learner. Someone who only looked in, with no name, has none."""
    named = {entry.id for entry in room.shown if entry.name} | set(room.people) - set(room.entries)
    everyone = [each for each in learners(room) if each.id in named or _lessons_of(each)]
    titles = {lesson: each.reports[lesson]["title"] for each in everyone for lesson in _lessons_of(each)}
    repeats = Counter(titles.values())
    titles = {lesson: title if repeats[title] == 1 else lesson for lesson, title in sorted(titles.items())}
    has_ids = any(each.school_id for each in everyone)
    yield [
        "name",
        *["id"] * has_ids,
        *(f"{title}: {heading}" for title in titles.values() for heading in _HEADINGS.values()),
    ]
    for learner in everyone:
        own = {lesson: dict(marks_of(learner, lesson)) for lesson in _lessons_of(learner)}
        cells = (own.get(lesson, {}).get(name) for lesson in titles for name in _HEADINGS)
        yield [learner.name, *[learner.school_id] * has_ids, *cells]


def gradebook_csv(room: Room) -> bytes:
    """UTF-8 with the mark that Excel looks for. An apostrophe keeps a name from being run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(tuple("=+-@")) else cell for cell in row]
        for row in gradebook(room)
    )
    return text.getvalue().encode("utf-8-sig")
