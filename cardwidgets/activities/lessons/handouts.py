"""What a lesson gives on request: the learner's answers as a file, and the rules with their sources."""

from collections.abc import Mapping
from typing import Any

from cardengine import msg
from cardwidgets.activities import View
from cardwidgets.activities.lessons.figures import Words
from cardwidgets.activities.lessons.plan import Plan
from cardwidgets.activities.lessons.rulebook import CREDITS, SOURCE_NAMES


def answer_sheet(plan: Plan, report: Mapping[str, Any]) -> list[Words]:
    """The lines of a text file that a learner can hand in."""
    lines = [plan.title, msg("Steps done: {done} of {count}", done=report["done"], count=len(plan.steps))]
    for number, (step, entry) in enumerate(zip(plan.steps, report["steps"], strict=True), start=1):
        state = msg("done") if entry["done"] else msg("not done yet")
        lines += ["", msg("{number}. {title} ({state})", number=number, title=step.title, state=state)]
        if "prediction" in entry:
            lines.append(msg("Prediction: {value}", value=entry["prediction"]["value"]))
            lines.append(msg("Reason: {reason}", reason=entry["prediction"]["reason"]))
        if "answer" in entry:
            lines.append(msg("Answer: {answer}", answer=entry["answer"]))
        if "right" in entry:
            lines.append(msg("Right first time: {count}", count=entry["right"]))
        if entry["wrong"]:
            lines.append(msg("Wrong tries: {tries}", tries="; ".join(entry["wrong"])))
        if entry["hints"]:
            lines.append(msg("Hints taken: {count}", count=entry["hints"]))
    return lines


def sources(plan: Plan) -> View:
    games = dict.fromkeys(rule.game for rule in plan.rules)
    return {
        "rules": [
            {"text": rule.text, "source": rule.source, "name": SOURCE_NAMES[rule.source]}
            for rule in plan.rules
        ],
        "credits": [credit for game in games for credit in CREDITS[game]],
    }
