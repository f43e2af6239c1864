"""The activity that runs experiments, a slice at each tick."""

import json
from collections.abc import Sequence
from time import perf_counter
from typing import Any

from cardengine.errors import CardError, listed, whole_number
from cardengine.rng import MAX_SEED, Rng, Stream, checked_seed, fresh_seed
from cardengine.text import msg
from cardwidgets.activities.base import Action, Activity, View
from cardwidgets.activities.fields import read_bool, read_choice, read_dict, read_int, read_list, read_str
from cardwidgets.activities.lab import export
from cardwidgets.activities.lab.charts import CHART_LABELS, fitting_charts
from cardwidgets.activities.lab.controls import Controls, comparable
from cardwidgets.activities.lab.exact import impossible
from cardwidgets.activities.lab.experiment import MAX_TRIALS, QUESTION, Experiment
from cardwidgets.activities.lab.fields import SHARED, with_field
from cardwidgets.activities.lab.questions import QUESTIONS
from cardwidgets.activities.lab.run import FIRST_FEW, MAX_DOTS, Run, Trial
from cardwidgets.activities.lab.showing import Watched, laid_out, trial_chosen
from cardwidgets.activities.lab.trials import trial_limit
from cardwidgets.activities.lab.verdict import judgement
from cardwidgets.activities.lab.view import lab_view
from cardwidgets.activities.lab.wording import IMPOSSIBLE, LETTERS

FORMAT = 1
SIZES = (1, 100, 10_000, 100_000, 1_000_000)
TICK_SECONDS = 0.12
_RERUN_LIMIT = 100_000
_PACED_STEPS = 12
_MOST_OPENED = 200


class LabActivity(Activity):
    """One to four experiments on the same axes. `controls` and `charts` choose what the learner gets."""

    module = "lab/lab.js"
    link_names = ("experiments", "seed", "trials", "chart")

    def __init__(
        self,
        *experiments: Experiment,
        seed: int | None = None,
        charts: Sequence[str] | None = None,
        controls: Sequence[str] | None = None,
        sizes: Sequence[int] = SIZES,
        exact: bool = False,
        rerun: bool = False,
    ) -> None:
        first = comparable(experiments or [Experiment()])
        self.controls = Controls(controls, first)
        self.sizes = sorted(
            {whole_number(size, msg("A size"), 1, MAX_TRIALS) for size in listed(sizes, "sizes")}
        )
        self._charts = None if charts is None else list(listed(charts, "charts"))
        for name in self._charts or ():
            read_choice({"chart": name}, "chart", fitting_charts(first))
        self.exact, self.rerun = bool(exact), bool(rerun)
        self.revealed = False
        self.question = None if experiments else next(iter(QUESTIONS))
        self.opened: list[int | str] = []
        """The outcome of each trial that was opened from a chart."""
        self._chosen_chart: str | None = None
        self._seen: set[str] = set()
        self._shown = 0
        self._start(first, fresh_seed() if seed is None else checked_seed(seed))

    @property
    def experiments(self) -> list[Experiment]:
        return [run.experiment for run in self.runs]

    @property
    def done(self) -> int:
        """The trials that every experiment has had, but for one that has had all that its `limit` allows."""
        unlimited = [run.trials for run in self.runs if run.trials != run.experiment.limit]
        return min(unlimited or [max(run.trials for run in self.runs)])

    @property
    def owed(self) -> int:
        return sum(goal - run.trials for goal, run in zip(self._goals, self.runs, strict=True))

    @property
    def running(self) -> bool:
        return self.owed > 0

    @property
    def charts(self) -> list[str]:
        fitting = fitting_charts(self.experiments)
        return [name for name in self._charts or () if name in fitting] or fitting

    @property
    def chart(self) -> str:
        charts = self.charts
        if self._chosen_chart in charts:
            return str(self._chosen_chart)
        crowded = any(run.kept > MAX_DOTS for run in self.runs)
        return "bars" if crowded and charts[0] == "dots" and "bars" in charts else charts[0]

    @property
    def seen(self) -> set[str]:
        return self._seen | {self.chart}

    @property
    def verdict(self) -> tuple[int, int] | None:
        """How many of B's trials were as far out as A's one sample, and of how many."""
        judged = judgement(self.runs)
        return judged.counts if judged else None

    def view(self) -> View:
        return lab_view(self)

    def trials(self) -> dict[str, Any]:
        """The tallies, for a lesson's report and the class board."""
        return {"tallies": [export.tally(run) for run in self.runs]}

    def finish(self) -> None:
        """Run all the trials that are owed, without waiting for ticks."""
        self.paced = False
        while self.running:
            self.on_tick({})

    def on_run(self, action: Action) -> None:
        trials = read_int(action, "trials", 1, MAX_TRIALS)
        if any(map(impossible, self.experiments)):
            raise CardError(IMPOSSIBLE)
        limits = [trial_limit(experiment) for experiment in self.experiments]
        if all(run.trials >= limit for run, limit in zip(self.runs, limits, strict=True)):
            raise CardError(msg("The limit is {most:,} trials. Start again to run more.", most=max(limits)))
        self._begin([goal + trials for goal in self._goals], paced=trials <= MAX_DOTS)

    def on_tick(self, action: Action) -> None:
        waiting = [(index, run) for index, run in enumerate(self.runs) if run.trials < self._goals[index]]
        for index, run in waiting:
            start, goal = self._starts[index], self._goals[index]
            if self.paced:
                step = 1 if run.trials - start < FIRST_FEW else -((start - goal) // _PACED_STEPS)
                goal = min(goal, run.trials + step)
            deadline = perf_counter() + TICK_SECONDS / len(waiting)
            while run.trials < goal and (seconds := deadline - perf_counter()) > 0:
                trials = run.advance(goal - run.trials, seconds)
                self._lay_out(index, [trial for trial in trials if trial.number < start + FIRST_FEW])

    def on_stop(self, action: Action) -> None:
        self._goals = [run.trials for run in self.runs]

    def on_reset(self, action: Action) -> None:
        self.controls.require("reset")
        self._start(self.experiments, 100_000 + Rng(self.seed, Stream.RUN, 1).below(900_000))

    def on_seed(self, action: Action) -> None:
        self.controls.require("seed")
        self._start(self.experiments, checked_seed(action.get("seed")))

    def on_question(self, action: Action) -> None:
        self.controls.require("questions")
        name = read_choice(action, "name", QUESTIONS)
        self._start(QUESTIONS[name].experiments(), self.seed)
        self.question, self._chosen_chart, self.revealed = name, QUESTIONS[name].chart, False

    def on_chart(self, action: Action) -> None:
        self._seen = self.seen
        self._chosen_chart = read_choice(action, "chart", self.charts)

    def on_exact(self, action: Action) -> None:
        self.controls.require("exact")
        self.exact = read_bool(action, "on")

    def on_rerun(self, action: Action) -> None:
        self.controls.require("rerun")
        self.rerun = read_bool(action, "on")

    def on_reveal(self, action: Action) -> None:
        self.controls.require("reveal")
        for run in self.runs:
            if run.experiment.mystery:
                run.experiment, self.revealed = run.experiment.changed(mystery=False), True

    def on_set(self, action: Action) -> None:
        name, index = read_str(action, "name", 60), self._index(action)
        self.controls.require(name)
        if name == "mystery" and self.runs[index].experiment.mystery:
            self.controls.require("reveal")
        to_all = name in SHARED or name.startswith("event")
        to_all |= name.startswith("bots.0") and not self.controls.allow("compare")
        experiments = self.experiments[:1] if name == "source" else self.experiments
        for place, earlier in enumerate(experiments):
            if to_all or place == index:
                experiment = with_field(earlier, name, action.get("value"))
                # A label may describe the very setting that has changed.
                experiments[place] = (
                    experiment if to_all or experiment == earlier else experiment.changed(label=None)
                )
        same_trials = name.partition(".")[0] in (*QUESTION, "target")
        self._change(experiments, MAX_TRIALS if same_trials else _RERUN_LIMIT * self.rerun)

    def on_select(self, action: Action) -> None:
        self.controls.require("compare")
        self.selected = self._index(action)

    def on_compare(self, action: Action) -> None:
        """Add a copy of an experiment to change. A mystery is compared with a fair deck."""
        self.controls.require("compare")
        experiments, copied = self.experiments, self.runs[self.selected].experiment
        if copied.mystery:
            experiments[self.selected] = copied.changed(limit=1 if copied.measured.numbers else None)
            copied = copied.changed(deck="standard", mystery=False)
        self._change([*experiments, copied.changed(label=None, limit=None)], 0)
        self.selected = len(experiments)

    def on_remove(self, action: Action) -> None:
        self.controls.require("compare")
        experiments = self.experiments
        del experiments[self._index(action)]
        self._change(experiments, MAX_TRIALS)

    def on_open(self, action: Action) -> None:
        index = self._index(action)
        run = self.runs[index]
        trial = trial_chosen(run, action, turn=len(self.opened))
        self.watched = None if run.experiment.source == "draw" else Watched(run, trial)
        self._lay_out(index, [trial])
        self.opened = [*self.opened, run.experiment.measured.name_of(trial.value)][-_MOST_OPENED:]

    def on_table(self, action: Action) -> Any:
        return self.watched.table.act(read_dict(action, "action")) if self.watched else None

    def on_close(self, action: Action) -> None:
        self.watched = None

    def on_export(self, action: Action) -> dict[str, Any]:
        self.controls.require("export")
        if read_choice(action, "what", ("counts", "trials")) == "counts":
            return {"text": export.counts_csv(self.runs, self.exact), "next": None}
        run = self.runs[self._index(action)]
        # A file is fetched page by page, and must not go on into another experiment's trials.
        if not run.trials or read_str(action, "run", default=self.name_of(run)) != self.name_of(run):
            raise CardError(msg("There are no such trials to download. Run some, then try again."))
        text, end = export.trials_csv(run, read_int(action, "start", 0, run.trials - 1, default=0))
        return {"text": text, "next": end if end < run.trials else None, "run": self.name_of(run)}

    def on_link(self, action: Action) -> dict[str, Any]:
        self.controls.require("export")
        settings = [self.controls.stored(each, self.seed, link=True) for each in self.experiments]
        experiments = json.dumps(settings, separators=(",", ":"))
        return {
            "experiments": experiments,
            "seed": self.seed,
            "trials": self.done or None,
            "chart": self.chart,
        }

    def follow_link(self, params: dict[str, str]) -> None:
        numbers = {name: _parsed(params[name], name) for name in ("seed", "trials") if name in params}
        seed = read_int(numbers, "seed", 0, MAX_SEED, default=self.seed)
        trials = read_int(numbers, "trials", 0, MAX_TRIALS, default=0)
        chart = read_choice(params, "chart", CHART_LABELS, default=None)
        experiments = self.experiments
        if "experiments" in params:
            stored = read_list(
                {"experiments": _parsed(params["experiments"], "experiments")}, "experiments", len(LETTERS)
            )
            experiments, self.question = self.controls.restored(stored, seed), None
        self._start(experiments, seed)
        self._chosen_chart = chart
        self._goals = self._allowed([trials] * len(experiments))

    def save(self) -> dict[str, Any]:
        # In mid-run, a large tally would cross the wire at every tick. The goals bring it back instead.
        tallies = self._before if self.running else [run.save() for run in self.runs]
        return {
            "format": FORMAT,
            "seed": self.seed,
            "experiments": [self.controls.stored(each, self.seed) for each in self.experiments],
            "tallies": tallies,
            "goals": self._goals,
            "question": self.question,
            "chart": self._chosen_chart,
            "seen": sorted(self._seen),
            "opened": self.opened,
            **{name: getattr(self, name) for name in ("exact", "rerun", "revealed")},
        }

    def restore(self, saved: dict[str, Any]) -> None:
        read_choice(saved, "format", [FORMAT])
        seed = read_int(saved, "seed", 0, MAX_SEED)
        experiments = self.controls.restored(read_list(saved, "experiments", len(LETTERS)), seed)
        tallies, goals = read_list(saved, "tallies"), read_list(saved, "goals")
        if not len(experiments) == len(tallies) == len(goals):
            raise CardError(msg("The saved results are damaged."))
        runs = [
            Run.restored(each, _seed_of(seed, place), tallies[place])
            for place, each in enumerate(experiments)
        ]
        goals = [
            whole_number(goal, "goal", run.trials, MAX_TRIALS) for goal, run in zip(goals, runs, strict=True)
        ]
        question = read_choice(saved, "question", QUESTIONS, default=None)
        chart = read_choice(saved, "chart", CHART_LABELS, default=None)
        seen = {read_choice({"chart": name}, "chart", CHART_LABELS) for name in read_list(saved, "seen")}
        opened = [each for each in read_list(saved, "opened", _MOST_OPENED) if type(each) in (int, str)]
        switches = {name: read_bool(saved, name) for name in ("exact", "rerun", "revealed")}
        self._start(experiments, seed)
        self.runs, self.question, self._chosen_chart, self._seen, self.opened = (
            runs,
            question,
            chart,
            seen,
            opened,
        )
        self._before, self._starts = [run.save() for run in runs], [run.trials for run in runs]
        self._goals = self._allowed(goals)
        for name, value in switches.items():
            if self.controls.allow(name.removesuffix("ed")):
                setattr(self, name, value)

    @staticmethod
    def name_of(run: Run) -> str:
        return f"{run.experiment.key}-{run.seed}"

    def _index(self, action: Action) -> int:
        return read_int(action, "index", 0, len(self.runs) - 1, default=self.selected)

    def _start(self, experiments: Sequence[Experiment], seed: int) -> None:
        self.seed = seed
        self.runs = [Run(each, _seed_of(seed, place)) for place, each in enumerate(experiments)]
        self.selected = len(self.runs) - 1
        self.stage: list[dict[str, Any] | None] = [None] * len(self.runs)
        """For each experiment, the trials whose cards are laid out."""
        self.watched: Watched | None = None
        self.paced = False
        """Whether the run is small enough to be watched arriving."""
        self._goals = self._starts = [0] * len(self.runs)
        self._before = [run.save() for run in self.runs]

    def _change(self, experiments: Sequence[Experiment], most_again: int) -> None:
        """Keep the runs of unchanged experiments. The others get up to `most_again` trials anew."""
        earlier, goals, stage, selected = self.runs, self._goals, self.stage, self.selected
        if comparable(experiments) == self.experiments:
            return
        self._start(experiments, self.seed)
        self.question, self.selected = None, min(selected, len(self.runs) - 1)
        new_goals = [min(max(goals), most_again)] * len(self.runs)
        for place, run in enumerate(earlier[: len(self.runs)]):
            if run.experiment == experiments[place]:
                self.runs[place], self.stage[place] = run, stage[place]
                new_goals[place] = goals[place] if most_again else run.trials
        self._goals = [run.trials for run in self.runs]
        self._begin(new_goals, paced=False)

    def _allowed(self, goals: Sequence[int]) -> list[int]:
        return [
            run.trials
            if impossible(run.experiment)
            else max(run.trials, min(goal, trial_limit(run.experiment)))
            for goal, run in zip(goals, self.runs, strict=True)
        ]

    def _begin(self, goals: Sequence[int], paced: bool) -> None:
        self.paced = paced and not self.running
        if not self.running:
            self._before = [run.save() for run in self.runs]
        self._starts, self._goals = [run.trials for run in self.runs], self._allowed(goals)
        self.on_tick({})

    def _lay_out(self, index: int, trials: Sequence[Trial]) -> None:
        if trials:
            self._shown += 1
            shown = [laid_out(self.runs[index], trial) for trial in trials]
            self.stage[index] = {"id": self._shown, "trials": shown}


def _seed_of(seed: int, place: int) -> int:
    """Each experiment has trials of its own, so that equal settings show how much luck alone can do."""
    return seed if place == 0 else Rng(seed, Stream.RUN, 1 + place).word() % 10**9


def _parsed(text: str, name: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise CardError(msg("Its {name} cannot be read.", name=name)) from None
