"""What the board keeps of each learner or group. It comes from outside, so every field is checked."""

import json
import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from cardengine import CardError, msg
from cardengine.errors import keyed, whole_number
from cardengine.rng import MAX_SEED
from cardwidgets.activities import read_bool, read_choice, read_dict, read_int, read_list, read_str
from cardwidgets.activities.lab import Experiment
from cardwidgets.activities.lab.experiment import MAX_TRIALS
from cardwidgets.activities.lessons.plan import MAX_STEPS
from cardwidgets.activities.results.report import MOST_OUTCOMES, MOST_WRONG, REPORT_FORMAT, Report, Tally
from cardwidgets.classroom.sheets import MAX_COLUMNS
from cardwidgets.classroom.tally_files import MAX_COUNT

KINDS = ("learner", "code", "tally", "file")
MAX_NAME = 30
_LONGEST_TEXT = 2000
_LARGEST_SUM = 10**18
_PAGE = re.compile(r"[^/\\]+")


@dataclass(frozen=True)
class Entry:
    """A browser or a result code has `reports`, by lesson. A group with real cards has `counts`."""

    id: str
    kind: str
    name: str = ""
    removed: bool = False
    """A removed entry is kept empty, so that its browser cannot send it again."""
    reports: dict[str, Report] = field(default_factory=dict)
    question: str = ""
    counts: dict[str, int] = field(default_factory=dict)

    @classmethod
    def from_data(cls, data: Any) -> "Entry":
        reports = map(checked_report, read_dict(data, "reports").values())
        return cls(
            read_str(data, "id"),
            read_choice(data, "kind", KINDS),
            read_text(data, "name", MAX_NAME),
            read_bool(data, "removed"),
            {report["lesson"]: report for report in reports},
            read_str(data, "question"),
            checked_counts(read_dict(data, "counts")),
        )


def plain(text: str, longest: int) -> str:
    """One line, without the characters that reorder a page or that a spreadsheet cannot hold."""
    kept = (
        letter
        for letter in " ".join(text.split())
        if letter in "\u200c\u200d" or unicodedata.category(letter) not in ("Cc", "Cf", "Cs")
    )
    return re.sub("[\ufffe\uffff]", "", "".join(kept))[:longest].strip()


def read_text(fields: Any, name: str, longest: int = 200) -> str:
    return plain(read_str(fields, name, _LONGEST_TEXT, default=""), longest)


def read_page(fields: Any) -> str:
    """The id of the notebook that a page shows, or nothing."""
    page = read_text(fields, "page")
    return page if _PAGE.fullmatch(page) else ""


def checked_counts(counts: dict[str, Any]) -> dict[str, int]:
    if len(counts) > MAX_COLUMNS:
        raise CardError(msg("A tally can have at most {most} outcomes.", most=MAX_COLUMNS))
    checked = {plain(name, 60): whole_number(n, plain(name, 60), 0, MAX_COUNT) for name, n in counts.items()}
    if len(checked) < len(counts):
        raise CardError(msg("Two outcomes have names that are too much alike."))
    return checked


def checked_report(data: Any) -> Report:
    return {
        "format": read_int(data, "format", REPORT_FORMAT, REPORT_FORMAT),
        "lesson": read_text(data, "lesson"),
        "title": read_text(data, "title"),
        "page": read_page(data),
        "sent": read_int(data, "sent", 0, MAX_SEED, default=0),
        "current": read_text(data, "current") or None,
        "steps": [_step(step) for step in read_list(data, "steps", MAX_STEPS)],
    }


def _step(data: Any) -> dict[str, Any]:
    prediction = read_dict(data, "prediction", default=None)
    return {
        **{name: read_text(data, name) for name in ("id", "title", "kind")},
        "done": read_bool(data, "done"),
        "wrong": [read_text({"wrong": each}, "wrong") for each in read_list(data, "wrong", MOST_WRONG)],
        "prediction": None if prediction is None else _prediction(prediction),
        "tallies": [tally for tally in map(_tally, read_list(data, "tallies", 8)) if _has_trials(tally)],
    }


def _has_trials(tally: Tally) -> bool:
    return bool(tally["of"] or tally["left_out"])


def _prediction(data: dict[str, Any]) -> dict[str, Any]:
    value = data.get("value")
    if not (type(value) in (int, float) and abs(value) < _LARGEST_SUM):  # type: ignore[arg-type]
        value = read_text(data, "value")
    return {"value": value, "reason": read_text(data, "reason", 300)}


def _tally(data: Any) -> Tally:
    settings = read_dict(data, "experiment", default=None)
    experiment = None if settings is None else experiment_of(settings)
    share = bool(experiment.followed) if experiment else read_bool(data, "share")
    of = read_int(data, "of", 0, MAX_TRIALS)
    hits = read_int(data, "hits", *((0, of) if share else (-of * MAX_TRIALS, of * MAX_TRIALS)))
    outcomes = read_dict(data, "outcomes", default=None)
    if outcomes is not None and len(outcomes) > MOST_OUTCOMES:
        raise CardError(msg("A tally can have at most {most} outcomes.", most=MOST_OUTCOMES))
    return {
        # The key is worked out here, so that no page can pass one experiment off as another.
        "key": experiment.key if experiment else "~" + read_text(data, "key").lstrip("~"),
        "experiment": experiment.as_dict() if experiment else None,
        "title": read_text(data, "title"),
        "label": read_text(data, "label"),
        "seed": read_int(data, "seed", 0, MAX_SEED, default=None),
        "share": share,
        "of": of,
        "hits": hits,
        "squares": hits if share else read_int(data, "squares", 0, _LARGEST_SUM, default=None),
        "left_out": read_int(data, "left_out", 0, MAX_TRIALS),
        "outcomes": None if outcomes is None else checked_counts(outcomes),
    }


def experiment_of(settings: object) -> Experiment:
    return _experiment(json.dumps(keyed(settings, "experiment"), sort_keys=True))


@lru_cache(maxsize=256)
def _experiment(text: str) -> Experiment:
    return Experiment.from_dict(json.loads(text))
