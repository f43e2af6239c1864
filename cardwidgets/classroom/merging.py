"""How a learner's new report joins the one on the board. Neither a stale tab nor Clear takes a step back."""

from cardwidgets.activities.results.report import Report, StepResult
from cardwidgets.classroom.entries import stamped


def merged(before: Report | None, report: Report) -> Report:
    if before is None:
        return stamped(report, None)
    # A request that was held up on the way must not undo a later one.
    is_late = report.get("sent", 0) < before.get("sent", 0)
    earlier, later = (report, before) if is_late else (before, stamped(report, before))
    known = {step["id"]: step for step in earlier["steps"]}
    return {**later, "steps": [_step(known.get(step["id"]), step) for step in later["steps"]]}


def _step(earlier: StepResult | None, later: StepResult) -> StepResult:
    """The first time that a step was done counts, so that doing it again earns no "right first time"."""
    if earlier is None or earlier["kind"] != later["kind"]:
        return later
    if not earlier["done"]:
        return _with_earlier_tries(earlier, later)
    step: StepResult = {**earlier, "title": later["title"], "tallies": later["tallies"] or earlier["tallies"]}
    if written := later.get("written"):
        step["written"] = written
    return step


def _with_earlier_tries(earlier: StepResult, later: StepResult) -> StepResult:
    """Clearing a step halfway does not wipe out the wrong tries and hints that it has had."""
    step = later.copy()
    if earlier.get("tries", 0) > later.get("tries", 0):
        step["tries"], step["wrong"] = earlier["tries"], earlier["wrong"]
        step.pop("first_try", None)
    if earlier.get("hints", 0) > later.get("hints", 0):
        step["hints"] = earlier["hints"]
        step.pop("first_try", None)
    if held := earlier.get("misconceptions"):
        step["misconceptions"] = list(dict.fromkeys([*held, *later.get("misconceptions", ())]))[:100]
    return step
