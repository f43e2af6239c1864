"""The runs on the lab's bench: the trials that each is owed, and the cards that each has laid out."""

from collections.abc import Mapping, Sequence
from itertools import count
from time import perf_counter
from typing import Any, Self

from cardengine.errors import CardError, whole_number
from cardengine.rng import Rng, Stream
from cardengine.text import msg
from cardwidgets.activities.fields import read_list
from cardwidgets.activities.lab.exact import impossible
from cardwidgets.activities.lab.experiment import MAX_TRIALS, Experiment
from cardwidgets.activities.lab.run import FIRST_FEW, Run, Trial
from cardwidgets.activities.lab.showing import laid_out
from cardwidgets.activities.lab.trials import trial_limit

TICK_SECONDS = 0.2
_PACED_STEPS = 12
_layouts = count()


class Bench:
    def __init__(self, experiments: Sequence[Experiment], seed: int) -> None:
        self.seed = seed
        self.runs = [Run(each, _seed_of(seed, place)) for place, each in enumerate(experiments)]
        self.goals = self._starts = [0] * len(self.runs)
        self.stage: list[dict[str, Any] | None] = [None] * len(self.runs)
        self.paced = False
        """Whether trials come a few at a time, to be watched arriving."""

    @property
    def owed(self) -> int:
        return sum(self.goals) - sum(run.trials for run in self.runs)

    def aim(self, goals: Sequence[int], paced: bool = False) -> None:
        """Have later ticks bring each run up to its goal, as far as it is allowed and of any use."""
        self.paced = paced and not self.owed
        self._starts = [run.trials for run in self.runs]
        self.goals = [
            max(run.trials, 0 if impossible(run.experiment) else min(goal, trial_limit(run.experiment)))
            for goal, run in zip(goals, self.runs, strict=True)
        ]

    def stop(self) -> None:
        self.goals = [run.trials for run in self.runs]

    def tick(self) -> None:
        waiting = [(index, run) for index, run in enumerate(self.runs) if run.trials < self.goals[index]]
        # The cloth shows the latest two, which should be the first two.
        for index, run in reversed(waiting):
            start, goal = self._starts[index], self.goals[index]
            if self.paced:
                step = 1 if run.trials - start < FIRST_FEW else -((start - goal) // _PACED_STEPS)
                goal = min(goal, run.trials + step)
            seconds = TICK_SECONDS / len(waiting)
            deadline = perf_counter() + seconds
            while run.trials < goal and seconds > 0:
                trials = run.advance(goal - run.trials, seconds)
                # A sample that is being judged keeps the cloth to itself.
                if index == 0 or self.runs[0].experiment.limit != 1:
                    self.lay_out(index, [trial for trial in trials if trial.number < start + FIRST_FEW])
                seconds = deadline - perf_counter()

    def lay_out(self, index: int, trials: Sequence[Trial]) -> None:
        if trials:
            shown = [laid_out(self.runs[index], trial) for trial in trials]
            self.stage[index] = {"id": next(_layouts), "trials": shown}

    def changed(self, experiments: Sequence[Experiment], most_again: int) -> "Bench":
        """An unchanged experiment keeps its run. The others start anew, owed up to `most_again` trials."""
        bench = Bench(experiments, self.seed)
        goals = [min(max(self.goals), most_again)] * len(experiments)
        for place, (run, experiment) in enumerate(zip(self.runs, experiments, strict=False)):
            if run.experiment == experiment:
                bench.runs[place], bench.stage[place] = run, self.stage[place]
                goals[place] = self.goals[place] if most_again else run.trials
        bench.aim(goals)
        return bench

    def save(self, brief: bool) -> dict[str, Any]:
        """A brief save has no tallies. Its goals bring the same ones back, by running the trials again."""
        return {"goals": self.goals, "tallies": None if brief else [run.save() for run in self.runs]}

    @classmethod
    def restored(cls, experiments: Sequence[Experiment], seed: int, saved: Mapping[str, Any]) -> Self:
        bench = cls(experiments, seed)
        goals, tallies = read_list(saved, "goals"), read_list(saved, "tallies", default=None)
        if len(goals) != len(experiments) or (tallies is not None and len(tallies) != len(experiments)):
            raise CardError(msg("The saved results are damaged."))
        if tallies is not None:
            pairs = zip(bench.runs, tallies, strict=True)
            bench.runs = [Run.restored(run.experiment, run.seed, tally) for run, tally in pairs]
        bench.aim([whole_number(goal, "goal", 0, MAX_TRIALS) for goal in goals])
        return bench


def _seed_of(seed: int, place: int) -> int:
    """Each experiment has trials of its own, so that equal settings show how much luck alone can do."""
    return seed if place == 0 else Rng(seed, Stream.RUN, 1 + place).word() % 10**9
