"""What the page is told about a lab: summaries, never the trials themselves."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from cardengine.text import Text, msg
from cardwidgets.activities.base import View, nested
from cardwidgets.activities.lab import wording
from cardwidgets.activities.lab.bench import Bench
from cardwidgets.activities.lab.charts import CHART_LABELS, Charts
from cardwidgets.activities.lab.controls import TOOLS
from cardwidgets.activities.lab.exact import exact_cells, impossible
from cardwidgets.activities.lab.fields import fields_of
from cardwidgets.activities.lab.questions import QUESTIONS
from cardwidgets.activities.lab.run import Run
from cardwidgets.activities.lab.showing import picks_of
from cardwidgets.activities.lab.trials import trial_limit
from cardwidgets.activities.lab.verdict import judgement

if TYPE_CHECKING:
    from cardwidgets.activities.lab.activity import LabActivity


def lab_view(lab: "LabActivity", bench: Bench) -> View:
    if watched := lab.watched:
        # The game covers the lab, whose chart would otherwise be made and sent again at every flip.
        table = nested(watched.table, key=watched.seed)
        return {"watched": {"title": watched.title, "notes": watched.notes, "table": table}}
    limit = max(map(trial_limit, lab.experiments))
    judged = judgement(lab.runs)
    # Beside one sample, an interval would be mistaken for the range of fair samples. And a step of a few dots
    # comes before intervals are taught.
    with_interval = judged is None and lab.charts != ["dots"]
    fields = [each for each in fields_of(lab.experiments[lab.selected]) if lab.controls.allow(each["name"])]
    return {
        "tick": 0 if lab.running else None,
        "running": lab.running,
        "paced": bench.paced and lab.running,
        "done": lab.done,
        "progress": [sum(run.trials for run in lab.runs), bench.owed],
        "status": _status(lab),
        "sizes": sorted({min(size, limit) for size in lab.sizes}),
        "limit": limit,
        "seed": lab.seed,
        "tools": [tool for tool in TOOLS if lab.controls.allow(tool)],
        "questions": _questions(lab),
        "question": lab.question,
        "about": wording.joined(wording.in_common(lab.runs)),
        "game": lab.experiments[0].source != "draw",
        "series": [
            {
                "label": label,
                "stage": stage,
                **wording.readout(run, lab.exact, with_interval),
                **_extras(run, lab.revealed),
            }
            for label, run, stage in zip(wording.series_labels(lab.runs), lab.runs, bench.stage, strict=True)
        ],
        "verdict": judged.sentence if judged else None,
        "selected": lab.selected,
        "fields": fields,
        "for_all": all(lab.controls.changes_all(field["name"]) for field in fields),
        "charts": [{"name": name, "label": CHART_LABELS[name]} for name in lab.charts],
        "chart": Charts(lab.runs, lab.exact).data(lab.chart),
        "exact": lab.exact,
        "has_exact": lab.controls.allow("exact")
        and any(not each.mystery and exact_cells(each) for each in lab.experiments),
        "rerun": lab.rerun,
    }


def _status(lab: "LabActivity") -> Text:
    if any(map(impossible, lab.experiments)):
        return wording.IMPOSSIBLE
    return msg("Running…") if lab.running else wording.summary(lab.runs)


def _questions(lab: "LabActivity") -> list[dict[str, Any]]:
    offered = QUESTIONS if lab.controls.allow("questions") else {}
    return [{"name": name, "title": question.title} for name, question in offered.items()]


def _extras(run: Run, revealed: bool) -> dict[str, Any]:
    experiment = run.experiment
    extras: dict[str, Any] = {
        "picks": [{"name": name, "label": label} for name, (label, _) in picks_of(run).items()],
        "mystery": experiment.mystery,
        "impossible": impossible(experiment),
        "halves": experiment.source == "split" or (experiment.deck == "split" and not experiment.mystery),
        "deck": None,
    }
    if revealed and experiment.source == "draw" and not experiment.mystery:
        colours = Counter(card.colour for card in experiment.cards)
        sentence = msg(
            "The deck has {red} red cards and {black} black.", red=colours["red"], black=colours["black"]
        )
        extras["deck"] = {"text": sentence, "cards": experiment.cards}
    return extras
