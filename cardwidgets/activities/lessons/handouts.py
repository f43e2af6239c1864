"""What a lesson gives on request: the learner's answers as a file, and the rules with their sources."""

from collections.abc import Mapping
from typing import Any

from cardengine import msg
from cardwidgets.activities import View
from cardwidgets.activities.lessons.plan import LessonPlan
from cardwidgets.activities.lessons.sentences import Words, said
from cardwidgets.activities.lessons.step import Task
from cardwidgets.activities.rulebook import CREDITS, SOURCE_NAMES


def answer_sheet(plan: LessonPlan, tasks: Mapping[str, Task[Any]], total: int) -> list[Words]:
    """The lines of a text file that a learner can hand in."""
    done = sum(task.done for task in tasks.values())
    lines = [said(plan.title), msg("Steps done: {done} of {count}", done=done, count=total)]
    for number, step in enumerate(plan.steps, start=1):
        task = tasks.get(step.id)
        state = msg("done") if task and task.done else msg("not done yet")
        lines += ["", msg("{number}. {title} ({state})", number=number, title=said(step.title), state=state)]
        lines += task.handout() if task else []
    return lines


def sources(plan: LessonPlan) -> View:
    games = dict.fromkeys(rule.game for rule in plan.rules)
    return {
        "rules": [
            {"text": rule.text, "source": rule.source, "name": SOURCE_NAMES[rule.source]}
            for rule in plan.rules
        ],
        "credits": [credit for game in games for credit in CREDITS[game]],
    }
