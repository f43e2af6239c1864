"""A run's data for a spreadsheet, a notebook and the class board. Trials are made again from the seed."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

from cardengine.cards import DECK
from cardwidgets.activities.lab import columns, wording
from cardwidgets.activities.lab.decks import NO_CARD
from cardwidgets.activities.lab.exact import exact_cells
from cardwidgets.activities.lab.measures import UNFINISHED
from cardwidgets.activities.lab.run import Run
from cardwidgets.activities.lab.trials import draw_some, measure_some, plan_of

_BOM = "\ufeff"
_CELLS_IN_A_PAGE = 100_000
_SPREADSHEET_DIGITS = 15


def _lines(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def counts_csv(runs: Sequence[Run], exact: bool) -> str:
    """A row for each outcome. An exact chance is two whole numbers, as Excel would read 1/17 as a date."""
    first = runs[0].experiment
    by = first.measures.get(first.by or "")
    chance_columns = ["exact_numerator", "exact_denominator"] if exact else []
    rows: list[list[object]] = [
        ["experiment", "settings", "seed", *filter(None, [first.by]), first.measure, "count", *chance_columns]
    ]
    for letter, run in zip(wording.LETTERS, runs, strict=False):
        chances = (exact_cells(run.experiment) if exact and not run.experiment.mystery else None) or {}
        about = [letter, wording.joined(wording.described(run.experiment)), run.seed]
        for value, group in sorted({*run.cells, *chances}, key=lambda cell: cell[::-1]):
            names = [*([by.name_of(group)] if by else []), first.measured.name_of(value)]
            chance = chances.get((value, group))
            fits = chance is not None and chance.denominator < 10**_SPREADSHEET_DIGITS
            ratio = chance.as_integer_ratio() if chance and fits else [""] * len(chance_columns)
            rows.append([*about, *names, run.cells[value, group], *ratio])
    return _BOM + _lines(rows)


def trials_csv(run: Run, start: int) -> tuple[str, int]:
    """One page of a file with a row for every trial, and the trial at which the next page starts."""
    experiment = run.experiment
    count = min(run.trials - start, _CELLS_IN_A_PAGE // max(8, experiment.most_draws))
    page = _draw_page(run, start, count) if experiment.source == "draw" else _game_page(run, start, count)
    count = len(next(iter(page.values())))
    page = {"trial": range(start + 1, start + count + 1), **page}
    header = _BOM + _lines([page]) if start == 0 else ""
    return header + _lines(zip(*page.values(), strict=True)), start + count


def _draw_page(run: Run, start: int, count: int) -> dict[str, Sequence[object]]:
    experiment = run.experiment
    at_once, drawn = draw_some(experiment, run.seed, start, count)
    hands = columns.numpy().column_stack(drawn).tolist() if at_once else drawn
    page: dict[str, Sequence[object]] = {
        "cards": [" ".join([DECK[order] for order in hand if order < NO_CARD]) for hand in hands]
    }
    for name in experiment.used:
        measure = experiment.measures[name]
        values = columns.as_list(measure.of(drawn)) if at_once else [measure.of(hand) for hand in hands]
        page[name] = [measure.name_of(value) for value in values]
        if experiment.condition and name == experiment.condition.name:
            page["kept"] = [int(experiment.condition.holds(value)) for value in values]
    return page


def _game_page(run: Run, start: int, count: int) -> dict[str, Sequence[object]]:
    from cardengine.simulation import REASONS

    plan = plan_of(run.experiment, run.seed)
    results = plan.run(start, count, seconds=0.2)
    page: dict[str, Any] = {
        "seed": [plan.seed_of(start + row) for row in range(len(results))],
        **results.columns,
    }
    page["winner"] = [seat or "" for seat in page["winner"]]
    if "reason" in page:
        page["reason"] = [REASONS[reason] for reason in page["reason"]]
        # A spreadsheet's mean leaves out empty cells, as the page's leaves out these games.
        for name in ("battles", "wars"):
            sizes = zip(page[name], page["reason"], strict=True)
            page[name] = ["" if reason in ("endless", "unfinished") else size for size, reason in sizes]
    if condition := run.experiment.condition:
        games = (
            dict(zip(results.columns, row, strict=True))
            for row in zip(*results.columns.values(), strict=True)
        )
        page["kept"] = [int(condition.holds(condition.measure.of(game))) for game in games]
    return page


def arrays(run: Run) -> dict[str, Any]:
    """A numpy array for each measure, with an entry for every trial that met the condition."""
    np, experiment, condition = columns.numpy(), run.experiment, run.experiment.condition
    names = experiment.used if experiment.source == "draw" else list(experiment.measures)
    measures = [experiment.measures[name] for name in names]
    parts = [np.zeros((len(names), 0), "int64")]
    done = 0
    while done < run.trials:
        parts.append(
            np.array(measure_some(experiment, run.seed, done, run.trials - done, measures, seconds=1))
        )
        done += parts[-1].shape[1]
    codes = dict(zip(names, np.hstack(parts), strict=True))
    rows = np.flatnonzero(condition.holds(codes[condition.name])) if condition else np.arange(done)
    data = {"trial": rows + 1}
    for name, measure in zip(names, measures, strict=True):
        values = codes[name][rows]
        if not measure.numbers:
            data[name] = np.array([measure.name_of(code) for code in range(max(measure.named) + 1)], str)[
                values
            ]
        else:
            data[name] = np.where(values < UNFINISHED, values, np.nan) if measure.named else values
    if experiment.source != "draw":
        from cardengine.simulation.kernels.common import SEED_LIMIT

        data["seed"] = (rows + plan_of(experiment, run.seed).seed_of(0)) % SEED_LIMIT
    return data


def tally(run: Run) -> dict[str, Any]:
    """Plain data that can be added to other groups' tallies with the same key. It holds no answer."""
    experiment, sums = run.experiment, run.sums()
    return {
        "key": experiment.key,
        "title": str(wording.estimated(experiment)),
        "label": str(experiment.label or wording.joined(wording.described(experiment))),
        "seed": run.seed,
        "trials": run.trials,
        "outcomes": {str(name): count for name, count in run.counts.items()},
        "event": experiment.followed and experiment.followed.test.removeprefix("= "),
        "hits": sums.total,
        "of": sums.size,
        "squares": sums.squares,
        "experiment": None if experiment.mystery else experiment.as_dict(),
    }
