"""A step around any activity, such as an experiment in the lab."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cardengine import CardError, msg
from cardwidgets.activities import Action, Activity, View, nested, read_bool, read_dict
from cardwidgets.activities.lessons.figures import Words
from cardwidgets.activities.lessons.step import Step, Task

MAX_TICKS = 100_000


@dataclass(frozen=True, repr=False, kw_only=True)
class Explore(Step):
    """`activity(seed)` is built on the first visit. The step is done once `goal(activity)` has held."""

    kind = "explore"

    activity: Callable[[int], Activity]
    goal: Callable[[Any], bool]
    solution: Sequence[Action] = ()
    """Actions that reach the goal. If given, they are tried when the step is built."""
    progress: Callable[[Any], Words | None] | None = None
    """A line on how near the goal is."""

    def start(self, seed: int) -> "ExploreTask":
        return ExploreTask(self, seed)

    def _check(self) -> None:
        if not callable(self.activity) or not callable(self.goal):
            raise CardError(msg("The activity and the goal must both be functions."))
        if not self.solution:
            return
        task = self.start(0)
        for action in self.solution:
            task.on_stage({"action": action})
            for _ in range(MAX_TICKS):
                if task.activity.view().get("tick") is None:
                    break
                task.on_stage({"action": {"type": "tick"}})
        if not task.done:
            raise CardError(msg("The solution does not reach the goal."))


class ExploreTask(Task[Explore]):
    """The activity's save is opened only when it is next needed, since that may rerun a simulation."""

    seeded = True
    _unopened: dict[str, Any] | None = None
    _trials: Any = None
    _tried = False

    @cached_property
    def activity(self) -> Activity:
        activity = self.step.activity(self.seed)
        if self._unopened is not None:
            try:
                activity.restore(self._unopened)
            except CardError:
                # The step has been edited since, so its experiment starts afresh.
                activity = self.step.activity(self.seed)
        return activity

    def on_stage(self, action: Action) -> Any:
        result = self.activity.act(read_dict(action, "action"))
        self._tried = True
        self.done = self.done or bool(self.step.goal(self.activity))
        return result

    @property
    def tried(self) -> bool:
        return self._tried

    def stage(self) -> View:
        return nested(self.activity, key=f"{self.step.id} {self.seed}")

    def view(self) -> View:
        progress = self.step.progress(self.activity) if self.step.progress and not self.done else None
        return {**super().view(), "stage": self.stage(), "progress": progress}

    def report(self) -> dict[str, Any]:
        trials = self._current_trials()
        return super().report() if trials is None else {**super().report(), "trials": trials}

    def save(self) -> dict[str, Any]:
        return {
            **super().save(),
            "activity": self.activity.save() if self._is_open else self._unopened,
            "trials": self._current_trials(),
            "reached": self.done,
        }

    def restore(self, saved: dict[str, Any]) -> None:
        """Reaching the goal is taken on trust: it asks for trials to be run, not for an answer."""
        if saved.get("activity") is not None:
            self._unopened, self._tried = dict(read_dict(saved, "activity")), True
            self._trials = read_dict(saved, "trials", default={}) or None
            self.done = read_bool(saved, "reached", default=False)
        super().restore(saved)

    @property
    def _is_open(self) -> bool:
        return "activity" in vars(self)

    def _current_trials(self) -> Any:
        trials = getattr(self.activity, "trials", None) if self._is_open else None
        return trials() if callable(trials) else self._trials
