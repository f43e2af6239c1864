"""One learner's way through a lesson."""

from contextlib import suppress
from typing import Any
from zlib import crc32

from cardengine import CardError, msg
from cardengine.errors import quoted
from cardengine.rng import MAX_SEED, Rng, Stream, checked_seed, fresh_seed
from cardwidgets.activities import Action, Activity, View, read_bool, read_dict, read_int, read_list, read_str
from cardwidgets.activities.lessons import handouts
from cardwidgets.activities.lessons.explore import ExploreTask
from cardwidgets.activities.lessons.figures import Words
from cardwidgets.activities.lessons.plan import MAX_STEPS, Plan
from cardwidgets.activities.lessons.prediction import PredictionTask
from cardwidgets.activities.lessons.step import Step, Task
from cardwidgets.activities.tables.setup import read_seed

SAVE_FORMAT = 1
REPORT_FORMAT = 1
MAX_ID = 1000


class LessonActivity(Activity):
    """Steps open one at a time. Progress is kept by step id, so it survives edits to the lesson."""

    module = "lesson/lesson.js"
    link_names = ("seed",)

    seed: int
    current: str | None
    _tasks: dict[str, Task[Any]]
    _opened: set[str]

    def __init__(self, plan: Plan, seed: int | None = None, *, open_all: bool = False) -> None:
        self.plan = plan
        self.supervised = False
        """On a class server, only commands from Python open steps out of turn or change the seed."""
        self.all_open = self._starts_open = bool(open_all)
        self._given_seed = None if seed is None else checked_seed(seed)
        self._steps = {step.id: step for step in plan.steps}
        self._clear()

    @property
    def step(self) -> Step | None:
        """The step on show, or None on the closing page."""
        return None if self.current is None else self._steps[self.current]

    def task(self, step_id: str) -> Task[Any]:
        if step_id not in self._tasks:
            stream = Rng(self.seed, Stream.PRACTICE, crc32(ascii(step_id).encode()))
            self._tasks[step_id] = self._steps[step_id].start(100_000 + stream.below(900_000))
        return self._tasks[step_id]

    def go_to(self, step_id: str) -> None:
        """Show a step, whether or not those before it are done."""
        self._opened.add(self._known(step_id))
        self.current = step_id

    def open_all(self, on: bool = True) -> None:
        self.all_open = on
        self._stay_in_bounds()

    def use_seed(self, seed: int) -> None:
        """Deal the unfinished steps from this seed, so that all who use it get the same cards."""
        if (seed := checked_seed(seed)) != self.seed:
            self.seed = seed
            self._tasks = {name: task for name, task in self._tasks.items() if task.done or not task.seeded}

    def report(self) -> dict[str, Any]:
        """Progress as plain data, in English. It holds no answer that the learner has not given."""
        steps = [
            {"id": name, "title": str(step.title), "kind": step.kind, "done": False, "hints": 0, "wrong": []}
            | (self._tasks[name].report() if name in self._tasks else {})
            for name, step in self._steps.items()
        ]
        return {
            "format": REPORT_FORMAT,
            "lesson": self.plan.id,
            "title": str(self.plan.title),
            "seed": self.seed,
            "current": self.current,
            "done": sum(map(self._is_done, self._steps)),
            "steps": steps,
        }

    def view(self) -> View:
        step, opened = self.step, self._open_steps()
        view: View = {
            "title": self.plan.title,
            "steps": [
                {"id": name, "title": each.title if name in opened else None, "done": self._is_done(name)}
                for name, each in self._steps.items()
            ],
            "current": self.current,
            "all_open": self.all_open,
            "supervised": self.supervised,
            "has_rules": any(each.rules for each in self.plan.steps),
            "task": None,
            "recalled": [],
            "predict_first": None,
            "learnt": None if step else self._learnt(),
            "epoch": self.current,
        }
        if step is None:
            return {**view, "recalled": self._locked(list(self._steps))}
        if unmade := self._unmade(step):
            return {**view, "predict_first": unmade}
        task = self.task(step.id).view()
        if kept := self._kept(step):
            task["stage"] = kept.stage()
        return {**view, "task": task, "recalled": self._locked(list(step.recall))}

    def on_step(self, action: Action) -> Any:
        """Pass an action to the step on show."""
        step, inner = self.step, read_dict(action, "action")
        if step is None or self._unmade(step):
            raise CardError(msg("There is nothing to answer on this page."))
        kept = self._kept(step) if inner.get("type") == "stage" else None
        return (kept or self.task(step.id)).act(inner)

    def on_next(self, action: Action) -> None:
        """Go to the next step or, after the last, to the first that is not done."""
        if self.step is None or self._unmade(self.step):
            return
        self.task(self.step.id).leave()
        if not self._is_done(self.step.id) and not self.all_open:
            raise CardError(msg("Finish this step to open the next."))
        names = list(self._steps)
        if later := names[names.index(self.step.id) + 1 :]:
            self.current = later[0]
            self._stay_in_bounds()
        else:
            self.current = self._first_undone()

    def on_go(self, action: Action) -> None:
        name = self._known(read_str(action, "step", MAX_ID))
        if name not in self._open_steps():
            raise CardError(msg("That step is not open yet."))
        self.current = name

    def on_clear(self, action: Action) -> None:
        seed = self.seed
        self._clear()
        if self.supervised:
            self.seed = seed
        else:
            self.all_open = self._starts_open

    def on_result_code(self, action: Action) -> str:
        # Result codes are built on this package, so they cannot be imported along with it.
        from cardwidgets.activities.results.codes import result_code

        return result_code(self, read_int(action, "browser", 0, MAX_SEED))

    def on_download(self, action: Action) -> View:
        return {"name": f"{self.plan.id}.txt", "lines": handouts.answer_sheet(self.plan, self.report())}

    def on_learnt(self, action: Action) -> list[Words]:
        return self._learnt()

    def on_sources(self, action: Action) -> View:
        self._require_teacher()
        return handouts.sources(self.plan)

    def on_open_all(self, action: Action) -> None:
        self._require_teacher()
        self.open_all(read_bool(action, "on", default=True))

    def follow_link(self, params: dict[str, str]) -> None:
        self._given_seed = checked_seed(read_seed(params["seed"]))
        self.use_seed(self._given_seed)

    def save(self) -> dict[str, Any]:
        return {
            "format": SAVE_FORMAT,
            "seed": self.seed,
            "current": self.current,
            "all_open": self.all_open,
            "opened": sorted(self._opened),
            "steps": {
                name: {"kind": task.step.kind, **task.save()} for name, task in self._started().items()
            },
        }

    def restore(self, saved: dict[str, Any]) -> None:
        if read_int(saved, "format", 1, MAX_SEED) > SAVE_FORMAT:
            raise CardError(msg("It was saved by a newer version of cardwidgets."))
        seed = read_int(saved, "seed", 0, MAX_SEED)
        current = read_str(saved, "current", MAX_ID, default=None)
        all_open = read_bool(saved, "all_open", default=False)
        opened = read_list(saved, "opened", MAX_STEPS, default=[])
        tasks = {}
        for name, entry in read_dict(saved, "steps").items():
            # A step that has been edited so much that its tries no longer fit starts afresh.
            with suppress(CardError):
                if name in self._steps and read_str(entry, "kind") == self._steps[name].kind:
                    task = self._steps[name].start(read_int(entry, "seed", 0, MAX_SEED))
                    task.restore(entry)
                    tasks[name] = task
        self.seed, self._tasks = seed, tasks
        if not self.supervised:
            self.all_open = all_open or self._starts_open
            self._opened = {name for name in self._steps if name in opened}
        self.current = current
        self._stay_in_bounds()

    def _clear(self) -> None:
        self.seed = fresh_seed() if self._given_seed is None else self._given_seed
        self.current = self.plan.steps[0].id
        self._tasks = {}
        self._opened = set()

    def _started(self) -> dict[str, Task[Any]]:
        """The step on show counts as started, so that drawing it never changes the save."""
        if self.current is not None:
            self.task(self.current)
        return self._tasks

    def _known(self, step_id: str) -> str:
        if step_id not in self._steps:
            raise CardError(msg("This lesson has no step {name}.", name=quoted(step_id)))
        return step_id

    def _is_done(self, step_id: str) -> bool:
        return step_id in self._tasks and self._tasks[step_id].done

    def _first_undone(self) -> str | None:
        return next((name for name in self._steps if not self._is_done(name)), None)

    def _open_steps(self) -> set[str]:
        """Each step whose forerunner is open and done, and those that the teacher has opened."""
        sent = self._opened | {name for opened in self._opened for name in self._needs(self._steps[opened])}
        opened, reached = set(), True
        for name, step in self._steps.items():
            if reached := reached or self.all_open or name in sent:
                opened |= {name, *self._needs(step)}
            reached = reached and self._is_done(name)
        return opened

    def _stay_in_bounds(self) -> None:
        if self.current not in self._open_steps():
            self.current = self._first_undone()

    def _needs(self, step: Step) -> list[str]:
        """The predictions that must be made before this step, or the activity that it keeps, may show."""
        return [*step.recall, *(self._steps[step.keep].recall if step.keep else ())]

    def _unmade(self, step: Step) -> str | None:
        return next((name for name in self._needs(step) if not self._is_done(name)), None)

    def _kept(self, step: Step) -> ExploreTask | None:
        task = self.task(step.keep) if step.keep else None
        return task if isinstance(task, ExploreTask) else None

    def _locked(self, names: list[str]) -> list[View]:
        tasks = [self._tasks.get(name) for name in names]
        return [task.locked() for task in tasks if isinstance(task, PredictionTask) and task.done]

    def _learnt(self) -> list[Words]:
        done = [step for step in self.plan.steps if self._is_done(step.id)]
        return list({rule.id: rule.text for step in done for rule in step.sources}.values())

    def _require_teacher(self) -> None:
        if self.supervised:
            raise CardError(msg("In a class, only the teacher can do that."))
