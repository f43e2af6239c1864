"""Steps in the lab. Each has aims, which give its goal, its line of progress and its solution."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cardengine import Text, War, msg
from cardwidgets.activities import Action
from cardwidgets.activities.lab import Experiment, LabActivity
from cardwidgets.activities.lab.charts import CHART_LABELS
from cardwidgets.activities.lessons import Explore
from cardwidgets.activities.tables import table_for


class Aim(NamedTuple):
    to_do: Callable[[Any], Text | None]
    """What is left to do, or None once the aim is met."""
    actions: Sequence[Action]


def lab(
    *experiments: Experiment,
    charts: Sequence[str],
    sizes: Sequence[int],
    controls: Sequence[str] = (),
    exact: bool = False,
    rerun: bool = False,
) -> Callable[[int], LabActivity]:
    return lambda seed: LabActivity(
        *experiments, seed=seed, charts=charts, sizes=sizes, controls=controls, exact=exact, rerun=rerun
    )


def explore(title: Text, text: Text, *, aims: Sequence[Aim], **fields: Any) -> Explore:
    def to_do(activity: Any) -> Text | None:
        return next(filter(None, (aim.to_do(activity) for aim in aims)), None)

    return Explore(
        title,
        text,
        goal=lambda activity: to_do(activity) is None,
        progress=to_do,
        solution=[action for aim in aims for action in aim.actions],
        **fields,
    )


def whole_game(title: Text, text: Text, deals: Sequence[dict[str, Any]] = (), **fields: Any) -> Explore:
    """One game of War, at the table."""
    return Explore(
        title,
        text,
        activity=lambda seed: table_for(War(seed, deals=deals), controls=["auto", "finish", "chart"]),
        goal=lambda table: table.game.over,
        solution=[{"type": "move", "move": "flip"}, {"type": "finish"}],
        **fields,
    )


def until(met: Callable[[Any], object], reminder: Text, *actions: Action) -> Aim:
    return Aim(lambda activity: None if met(activity) else reminder, actions)


def runs(trials: int, at_a_time: int | None = None) -> Aim:
    def to_do(lab: LabActivity) -> Text | None:
        if lab.done < trials:
            return msg("So far: {done:,} of {goal:,}.", done=lab.done, goal=trials)
        return msg("Running…") if lab.running else None

    size = at_a_time or trials
    return Aim(to_do, [{"type": "run", "trials": size}] * (trials // size))


def sees(chart: str) -> Aim:
    reminder = msg("Now press **{chart}**, above the chart.", chart=CHART_LABELS[chart])
    return until(lambda lab: chart in lab.seen, reminder, {"type": "chart", "chart": chart})


def sees_exact() -> Aim:
    return until(lambda lab: lab.exact, msg("Now tick **Exact answer**."), {"type": "exact", "on": True})


def opens(pick: str, met: Callable[[LabActivity], bool], reminder: Text) -> Aim:
    return until(met, reminder, {"type": "open", "index": 0, "pick": pick}, {"type": "close"})


def setting(name: str, value: object) -> Action:
    return {"type": "set", "name": name, "value": value}
