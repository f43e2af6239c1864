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
    if earlier is None or not earlier["done"] or earlier["kind"] != later["kind"]:
        return later
    step: StepResult = {**earlier, "title": later["title"], "tallies": later["tallies"] or earlier["tallies"]}
    if written := later.get("written"):
        step["written"] = written
    return step
