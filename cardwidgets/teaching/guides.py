"""A lesson's guide: its plan from `plans/ID.toml`, joined to the lesson's own steps.

A plan names steps by id, and `{by-hand}` in its text becomes that step's number. Guides are in English.
"""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from cardwidgets.activities.lessons import Step
from cardwidgets.activities.lessons.figures import Words
from cardwidgets.catalogue import read_catalogue
from cardwidgets.course import load_lesson
from cardwidgets.teaching import rules, worksheets
from cardwidgets.teaching.page import Visit, fill
from cardwidgets.teaching.printables import TITLES as PRINTABLES
from cardwidgets.teaching.standards import FRAMEWORKS

PLANS = Path(__file__).parent / "plans"

_WITHOUT_AN_ANSWER = {
    "explain": "Nothing to answer.",
    "prediction": "A prediction: never marked.",
    "practice": "Each learner gets different tasks, which the page marks.",
    "explore": "Results vary.",
    "play": "Play on until the step is done.",
}


class Phase(NamedTuple):
    title: str
    start: int
    end: int
    """Minutes from the start of the period."""
    steps: range
    """The numbers of its steps, if it has any."""
    do: str
    say: str


@dataclass(frozen=True)
class Guide:
    aims: list[str]
    needs: str
    phases: list[Phase]
    short_of_time: str
    misconceptions: list[dict[str, str]]
    discussion: list[dict[str, str]]
    standards: dict[str, list[tuple[str, str, list[int]]]]
    """For each framework: a standard's code, its gist, and the numbers of the steps that meet it."""
    game: str
    printables: list[str]


class KeyLine(NamedTuple):
    step: Step
    answer: Words | None
    remark: str
    slips: Sequence[tuple[Words, Words]]


def titles() -> dict[str, str]:
    planned = [entry for entry in read_catalogue() if (PLANS / f"{entry.id}.toml").is_file()]
    return {entry.id: f"Teacher’s guide: {entry.title}" for entry in planned}


@cache
def guide(lesson: str) -> Guide:
    numbers = {step.id: number for number, step in enumerate(load_lesson(lesson).steps, start=1)}
    plan = tomllib.loads((PLANS / f"{lesson}.toml").read_text(encoding="utf-8"))
    cited = {code: [numbers[step] for step in steps] for code, steps in plan.pop("standards").items()}
    standards = {
        name: [(code, gist, cited[code]) for code, gist in framework.items() if code in cited]
        for name, framework in FRAMEWORKS.items()
    }
    plan = _numbered(plan, numbers)
    return Guide(
        phases=_phases(plan.pop("phases"), numbers),
        standards={name: met for name, met in standards.items() if met},
        **plan,
    )


def _numbered(value: Any, numbers: Mapping[str, int]) -> Any:
    if isinstance(value, dict):
        return {name: _numbered(item, numbers) for name, item in value.items()}
    if isinstance(value, list):
        return [_numbered(item, numbers) for item in value]
    return " ".join(value.format_map(numbers).split()) if isinstance(value, str) else value


def _phases(written: Sequence[Mapping[str, Any]], numbers: Mapping[str, int]) -> list[Phase]:
    """A phase with a `first` step runs up to the next such phase, so no step is ever left out."""
    firsts = [numbers[phase["first"]] for phase in written if "first" in phase]
    spans = map(range, firsts, [*firsts[1:], len(numbers) + 1])
    phases: list[Phase] = []
    for phase in written:
        start = phases[-1].end if phases else 0
        steps = next(spans) if "first" in phase else range(0)
        phases.append(
            Phase(phase["title"], start, start + phase["minutes"], steps, phase["do"], phase["say"])
        )
    return phases


@cache
def answer_key(lesson: str) -> list[KeyLine]:
    """What the lesson itself accepts, so that a key can never disagree with the page."""
    return [_key_line(step) for step in load_lesson(lesson).steps]


def _key_line(step: Step) -> KeyLine:
    key = step.key()
    if key.answer is None:
        return KeyLine(step, None, _WITHOUT_AN_ANSWER[step.kind], ())
    remark = "One way:" if step.kind in ("play", "stack") else ""
    # One line of feedback often serves several wrong answers, and is printed once.
    slips = {feedback: wrong for wrong, feedback in reversed(key.misconceptions)}
    asked = step.kind in ("question", "number")
    return KeyLine(step, key.answer, remark, [(wrong, why) for why, wrong in slips.items() if asked][::-1])


def page(lesson: str, visit: Visit) -> str:
    entries = {entry.id: entry for entry in read_catalogue()}
    written = guide(lesson)
    handouts = {
        f"worksheet-{name}": f"{worksheets.TITLES[name]} (the part called “{part.title}”)"
        for name, parts in worksheets.PARTS.items()
        for part in parts
        if lesson in part.lessons
    }
    handouts[f"rules-{written.game}"] = str(rules.TITLES[written.game])
    handouts |= {f"print-{name}": str(PRINTABLES[name]) for name in written.printables}
    return fill(
        "guide.html",
        visit,
        lesson=entries[lesson],
        builds_on=[entries[earlier].title for earlier in entries[lesson].builds_on],
        guide=written,
        handouts=handouts,
        key=answer_key(lesson) if visit.keys else None,
    )
