"""The activity that runs experiments, a slice at each tick."""

import json
from collections.abc import Sequence
from typing import Any

from cardengine.errors import CardError, listed, whole_number
from cardengine.rng import MAX_SEED, Rng, Stream, checked_seed, fresh_seed
from cardengine.text import msg
from cardwidgets.activities.base import Action, Activity, View
from cardwidgets.activities.fields import read_bool, read_choice, read_dict, read_int, read_list, read_str
from cardwidgets.activities.lab import export
from cardwidgets.activities.lab.bench import Bench
from cardwidgets.activities.lab.charts import CHART_LABELS, fitting_charts
from cardwidgets.activities.lab.controls import Controls, comparable
from cardwidgets.activities.lab.exact import impossible
from cardwidgets.activities.lab.experiment import MAX_TRIALS, QUESTION, Experiment
from cardwidgets.activities.lab.fields import with_field
from cardwidgets.activities.lab.questions import QUESTIONS, question_of
from cardwidgets.activities.lab.run import MAX_DOTS, Run
from cardwidgets.activities.lab.showing import Watched, trial_chosen
from cardwidgets.activities.lab.trials import trial_limit
from cardwidgets.activities.lab.verdict import judgement
from cardwidgets.activities.lab.view import lab_view
from cardwidgets.activities.lab.wording import IMPOSSIBLE, LETTERS

FORMAT = 1
SIZES = (1, 100, 10_000, 100_000, 1_000_000)
_RERUN_LIMIT = 100_000
_SWITCHES = {"exact": "exact", "rerun": "rerun", "revealed": "reveal"}
"""The saved flags, and the control that each needs."""
_MOST_OPENED = 200


class LabActivity(Activity):
    """One to four experiments on the same axes. `controls` and `charts` choose what the learner gets."""

    watched: Watched | None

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
        if not self.sizes:
            raise CardError(msg("A lab needs at least one size to run."))
        self._charts = None if charts is None else list(listed(charts, "charts"))
        for name in self._charts or ():
            read_choice({"chart": name}, "chart", fitting_charts(first))
        self.exact, self.rerun = bool(exact), bool(rerun)
        self.question = question_of(first)
        self.opened: list[int | str] = []
        """The outcome of each trial that was opened from a chart."""
        self._chosen_chart: str | None = None
        self._seen: set[str] = set()
        self._start(first, fresh_seed() if seed is None else checked_seed(seed))

    @property
    def seed(self) -> int:
        return self._bench.seed

    @property
    def runs(self) -> list[Run]:
        return self._bench.runs

    @property
    def experiments(self) -> list[Experiment]:
        return [run.experiment for run in self.runs]

    @property
    def done(self) -> int:
        """The trials that every experiment has had, but for one that has had all that its `limit` allows."""
        unlimited = [run.trials for run in self.runs if run.trials != run.experiment.limit]
        return min(unlimited or [max(run.trials for run in self.runs)])

    @property
    def running(self) -> bool:
        return self._bench.owed > 0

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
        return lab_view(self, self._bench)

    def trials(self) -> dict[str, Any]:
        """The tallies, for a lesson's report and the class board."""
        return {"tallies": [export.tally(run) for run in self.runs]}

    def finish(self) -> None:
        """Run all the trials that are owed, without waiting for ticks."""
        self._bench.paced = False
        while self.running:
            self._bench.tick()

    def on_run(self, action: Action) -> None:
        trials = read_int(action, "trials", 1, MAX_TRIALS)
        if any(map(impossible, self.experiments)):
            raise CardError(IMPOSSIBLE)
        limits = [trial_limit(experiment) for experiment in self.experiments]
        if all(run.trials >= limit for run, limit in zip(self.runs, limits, strict=True)):
            raise CardError(msg("The limit is {most:,} trials. Start again to run more.", most=max(limits)))
        self._bench.aim([goal + trials for goal in self._bench.goals], paced=trials <= MAX_DOTS)
        self._bench.tick()

    def on_tick(self, action: Action) -> None:
        self._bench.tick()

    def on_stop(self, action: Action) -> None:
        self._bench.stop()

    def on_reset(self, action: Action) -> None:
        self.controls.require("reset")
        # A ready-made question sets a new mystery.
        experiments = (
            QUESTIONS[self.question].experiments() if self.question and self.revealed else self.experiments
        )
        self._start(experiments, 100_000 + Rng(self.seed, Stream.RUN, 1).below(900_000))

    def on_seed(self, action: Action) -> None:
        self.controls.require("seed")
        self._start(self.experiments, checked_seed(action.get("seed")))

    def on_question(self, action: Action) -> None:
        self.controls.require("questions")
        name = read_choice(action, "name", QUESTIONS)
        self._start(QUESTIONS[name].experiments(), self.seed)
        self.question, self._chosen_chart = name, QUESTIONS[name].chart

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
        to_all = self.controls.changes_all(name)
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
        self._bench.lay_out(index, [trial])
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
        name = f"{run.experiment.key}-{run.seed}"
        # A file is fetched page by page, and must not go on into another experiment's trials.
        if not run.trials or read_str(action, "run", default=name) != name:
            raise CardError(msg("There are no such trials to download. Run some, then try again."))
        text, end = export.trials_csv(run, read_int(action, "start", 0, run.trials - 1, default=0))
        return {"text": text, "next": end if end < run.trials else None, "run": name}

    def on_link(self, action: Action) -> dict[str, Any]:
        self.controls.require("export")
        settings = [self.controls.stored(each, self.seed, link=True) for each in self.experiments]
        text = json.dumps(settings, separators=(",", ":"))
        return {"experiments": text, "seed": self.seed, "trials": self.done or None, "chart": self.chart}

    def follow_link(self, params: dict[str, str]) -> None:
        given = {name: text if name == "chart" else _parsed(text, name) for name, text in params.items()}
        seed = read_int(given, "seed", 0, MAX_SEED, default=self.seed)
        trials = read_int(given, "trials", 0, MAX_TRIALS, default=0)
        chart = read_choice(given, "chart", CHART_LABELS, default=None)
        stored = read_list(given, "experiments", len(LETTERS), default=None)
        experiments = self.experiments if stored is None else self.controls.restored(stored, seed)
        self.question = question_of(experiments)
        self._start(experiments, seed)
        self._chosen_chart = chart
        self._bench.aim([trials] * len(experiments))

    def save(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "seed": self.seed,
            "experiments": [self.controls.stored(each, self.seed) for each in self.experiments],
            # A save crosses the wire at every tick, so it is brief while there are ticks.
            **self._bench.save(brief=self.running or self.watched is not None),
            "question": self.question,
            "chart": self._chosen_chart,
            "seen": sorted(self._seen),
            "opened": self.opened,
            **{name: getattr(self, name) for name in _SWITCHES},
        }

    def restore(self, saved: dict[str, Any]) -> None:
        read_choice(saved, "format", [FORMAT])
        seed = read_int(saved, "seed", 0, MAX_SEED)
        experiments = self.controls.restored(read_list(saved, "experiments", len(LETTERS)), seed)
        bench = Bench.restored(experiments, seed, saved)
        question = read_choice(saved, "question", QUESTIONS, default=None)
        chart = read_choice(saved, "chart", CHART_LABELS, default=None)
        seen = {read_choice({"chart": name}, "chart", CHART_LABELS) for name in read_list(saved, "seen")}
        opened = [each for each in read_list(saved, "opened", _MOST_OPENED) if type(each) in (int, str)]
        switches = {name: read_bool(saved, name) for name in _SWITCHES}
        self._start(experiments, seed)
        self._bench, self.question, self._chosen_chart = bench, question, chart
        self._seen, self.opened = seen, opened
        vars(self).update({name: on for name, on in switches.items() if self.controls.allow(_SWITCHES[name])})

    def _index(self, action: Action) -> int:
        return read_int(action, "index", 0, len(self.runs) - 1, default=self.selected)

    def _start(self, experiments: Sequence[Experiment], seed: int) -> None:
        self._bench = Bench(experiments, seed)
        self.selected = len(experiments) - 1
        """The experiment whose settings the page shows."""
        self.watched = None
        self.revealed = False

    def _change(self, experiments: Sequence[Experiment], most_again: int) -> None:
        if comparable(experiments) != self.experiments:
            self._bench = self._bench.changed(experiments, most_again)
            self.question, self.watched, self.revealed = question_of(experiments), None, False
            self.selected = min(self.selected, len(experiments) - 1)
            self._bench.tick()


def _parsed(text: str, name: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise CardError(msg("Its {name} cannot be read.", name=name)) from None
