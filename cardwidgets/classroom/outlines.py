"""The lessons that a board knows, and their steps in the words that the teacher's own notebooks have."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypedDict

from cardengine import CardError, Text
from cardwidgets import catalogue
from cardwidgets.activities.lessons import LessonPlan
from cardwidgets.activities.lessons.sentences import said
from cardwidgets.activities.results.report import Report
from cardwidgets.classroom.entries import Entry
from cardwidgets.course import lesson_file, lesson_ids, load_lesson

_MOST_LESSONS = 100


class BoardLesson(NamedTuple):
    id: str
    title: str
    page: str
    """The notebook that shows it. A lesson that is known only from codes has none."""


class StepName(TypedDict):
    id: str
    title: Text | str
    kind: str


Outline = list[StepName]


def lessons(entries: Sequence[Entry], served: Sequence[catalogue.Entry]) -> dict[str, BoardLesson]:
    reported = {
        name: BoardLesson(name, report["title"], report.get("page", ""))
        for entry in entries
        for name, report in entry.reports.items()
    }
    # A teacher's own notebook is listed once, under the name of the lesson in it.
    covered = {page for each in reported.values() if (page := each.page) not in reported}
    known = {
        each.id: BoardLesson(each.id, each.title, each.id)
        for each in served
        if each.id not in covered or each.id in shipped_ids()
    }
    return dict(list((known | reported | known).items())[:_MOST_LESSONS])


@cache
def shipped_ids() -> frozenset[str]:
    return frozenset(lesson_ids())


def plan_of(lesson: str, folder: Path | None) -> LessonPlan | None:
    """A notebook that is broken just now must not stop the board, which then goes by the reports."""
    with suppress(CardError):
        if lesson_file(lesson, folder):
            return load_lesson(lesson, folder)
    return None


def outline_of(plan: LessonPlan | None, reports: Sequence[Report]) -> Outline:
    """The lesson's steps as they are now or, if most learners have others, as those learners have them."""
    own: Outline = [
        {"id": step.id, "title": said(step.title), "kind": step.kind} for step in (plan.steps if plan else ())
    ]
    outlines = Counter(tuple(step["id"] for step in each["steps"]) for each in reports)
    usual = outlines.most_common(1)[0][0] if outlines else ()
    words = {step["id"]: step for step in own}
    if own and words.keys() >= set(usual):
        return own
    told = {step["id"]: step for each in reports for step in each["steps"]}
    return [
        words.get(name) or {"id": name, "title": told[name]["title"], "kind": told[name]["kind"]}
        for name in usual
    ]
