"""The lesson widget."""

from collections.abc import Sequence
from typing import Any

from cardengine import Text, msg
from cardwidgets.activities.lessons import LessonActivity, Plan, Step
from cardwidgets.activities.lessons.step import name_for
from cardwidgets.course import load_lesson
from cardwidgets.widgets.base import ActivityWidget


class Lesson(ActivityWidget[LessonActivity]):
    """A shipped lesson, `Lesson("learn-war")`, or your own: `Lesson([step, ...], title="Friday")`.

    The browser keeps progress under the lesson's id or title, so its steps can be edited freely.
    With a `seed`, everyone gets the same practice and the same shuffles. `open_all` opens every step.
    """

    def __init__(
        self,
        steps: str | Step | Sequence[Step],
        *,
        title: str | Text | None = None,
        seed: int | None = None,
        open_all: bool = False,
    ) -> None:
        if isinstance(steps, str):
            plan = load_lesson(steps)
            plan = Plan(plan.id, title or plan.title, plan.steps)
        else:
            title = title or msg("My lesson")
            plan = Plan(name_for(title), title, [steps] if isinstance(steps, Step) else steps)
        super().__init__(LessonActivity(plan, seed, open_all=open_all), key=(plan.id, seed))

    @property
    def steps(self) -> list[Step]:
        """A new list of the steps, to build another lesson from."""
        return list(self.activity.plan.steps)

    def report(self) -> dict[str, Any]:
        """Progress, wrong answers and predictions so far, as plain data."""
        return self.activity.report()

    def _summary(self) -> str:
        plan = self.activity.plan
        return f"{plan.id!r}, {self.report()['done']} of {len(plan.steps)} steps done"
