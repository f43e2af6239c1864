"""What the class board is told of an activity. It passes through the learner's page, so it spoils nothing."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from cardwidgets.activities.base import Activity

if TYPE_CHECKING:
    from cardwidgets.activities.lessons import LessonActivity

REPORT_FORMAT = 1
MOST_WRONG = 5
MOST_OUTCOMES = 30

Report = dict[str, Any]
Tally = dict[str, Any]


def lesson_report(lesson: "LessonActivity") -> Report:
    full = lesson.report()
    steps = [
        {name: step.get(name) for name in ("id", "title", "kind", "done", "prediction")}
        | {"wrong": list(dict.fromkeys(step["wrong"]))[:MOST_WRONG], "tallies": _tallies(step.get("trials"))}
        for step in full["steps"]
    ]
    return {"format": REPORT_FORMAT, "steps": steps} | {
        name: full[name] for name in ("lesson", "title", "current")
    }


def lab_report(lab: Activity) -> Report:
    """The lab by itself counts as a lesson of one step."""
    tallies = tallies_of(lab)
    title = "Probability lab"
    step = {"id": "lab", "title": title, "kind": "explore", "tallies": tallies, "wrong": []}
    steps = [step | {"done": any(tally["of"] for tally in tallies)}]
    about = {"lesson": "probability-lab", "title": title, "current": "lab"}
    return {"format": REPORT_FORMAT, **about, "steps": steps}


def tallies_of(activity: Activity) -> list[Tally]:
    trials = getattr(activity, "trials", None)
    return _tallies(trials() if callable(trials) else None)


def _tallies(trials: Mapping[str, Any] | None) -> list[Tally]:
    return [_tally(tally) for tally in (trials or {}).get("tallies", ())]


def _tally(tally: Mapping[str, Any]) -> Tally:
    outcomes = tally["outcomes"]
    kept = ("key", "title", "label", "experiment", "seed", "hits", "of", "squares")
    return {name: tally.get(name) for name in kept} | {
        "share": tally["event"] is not None,
        "left_out": sum(outcomes.values()) - tally["of"],
        "outcomes": outcomes if len(outcomes) <= MOST_OUTCOMES else None,
    }
