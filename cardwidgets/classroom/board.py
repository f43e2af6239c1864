"""The board's view of a class. What the teacher has not asked to see is left out, not merely hidden."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import median
from typing import Any, NamedTuple

from cardengine import Text, msg
from cardwidgets import catalogue
from cardwidgets.activities.lab.stats import decimal
from cardwidgets.activities.lessons import Prediction, Step
from cardwidgets.activities.results.report import Report
from cardwidgets.classroom import pools
from cardwidgets.classroom.dot_plot import number_line
from cardwidgets.classroom.entries import Entry
from cardwidgets.classroom.room import Room
from cardwidgets.course import lesson_ids, load_lesson

View = dict[str, Any]
Outline = list[dict[str, Any]]

_MOST_REASONS = 6
_MOST_LESSONS = 100
_KIND_NAMES = {"learner": "Learner", "code": "Code", "tally": "Group", "file": "Group"}


class Lesson(NamedTuple):
    id: str
    title: str
    page: str
    """The notebook that shows it. A lesson that is known only from codes has none."""


def lessons(entries: Sequence[Entry], served: Sequence[catalogue.Entry]) -> dict[str, Lesson]:
    reported = {
        name: Lesson(name, report["title"], report["page"])
        for entry in entries
        for name, report in entry.reports.items()
    }
    # A teacher's own notebook is listed once, under the name of the lesson in it.
    covered = {lesson.page for lesson in reported.values()} - set(reported) - set(lesson_ids())
    known = {each.id: Lesson(each.id, each.title, each.id) for each in served if each.id not in covered}
    return dict(list((known | reported | known).items())[:_MOST_LESSONS])


def outline_of(lesson: str, reports: Sequence[Report]) -> Outline:
    """The steps that most learners have."""
    fields = ("id", "title", "kind")
    outlines = Counter(tuple(tuple(step[f] for f in fields) for step in each["steps"]) for each in reports)
    if outlines:
        return [dict(zip(fields, step, strict=True)) for step in outlines.most_common(1)[0][0]]
    return [{"id": step.id, "title": str(step.title), "kind": step.kind} for step in _shipped(lesson)]


def _shipped(lesson: str) -> Sequence[Step]:
    return load_lesson(lesson).steps if lesson in lesson_ids() else ()


def _shipped_step(lesson: str, step: str) -> Step | None:
    return next((each for each in _shipped(lesson) if each.id == step), None)


def labels(entries: Sequence[Entry], named: bool) -> dict[str, str]:
    """Entries keep their numbers when another is removed."""
    counts: Counter[str] = Counter()
    found = {}
    for entry in entries:
        counts[kind := _KIND_NAMES[entry.kind]] += 1
        found[entry.id] = entry.name if named and entry.name else f"{kind} {counts[kind]}"
    return found


def board_view(room: Room, served: Sequence[catalogue.Entry], asked: Mapping[str, str]) -> View:
    """`asked` may name a `lesson`, `pool` and `outcome`, and ask for `names` and `typed` reasons."""
    entries, pages, settings = room.shown, room.pages(), room.settings
    known = lessons(entries, served)
    lesson = known.get(asked.get("lesson", "")) or _busiest(room, known)
    reports = {entry.id: entry.reports[lesson.id] for entry in entries if lesson.id in entry.reports}
    outline = outline_of(lesson.id, list(reports.values()))
    named = asked.get("names") == "1"
    called = labels(list(room.entries.values()), named)
    names = called if named else None
    choices = pools.largest(pools.pools(entries, lesson.id, outline))
    pool = next((each for each in choices if each.id == asked.get("pool")), None)
    pool = pool or (pools.usual_pool(choices) if choices else None)
    exact = f"exact {pool.first['key']}" if pool else ""
    counts = Counter(name for entry in entries for name in entry.reports)
    return {
        "classes": [{"id": name, "started": at} for name, at in reversed(room.store.classes().items())],
        "joined": sum(entry.kind in ("learner", "code") for entry in entries),
        "here": len(pages),
        "paused": settings.paused,
        "sent": settings.sent,
        "seed": str(settings.deal["seed"]) if settings.deal and settings.deal["same"] else None,
        "lessons": [{**each._asdict(), "learners": counts[each.id]} for each in known.values()],
        "lesson": lesson._asdict(),
        "progress": {
            "learners": len(reports),
            "on_page": sum(page == lesson.page for page in pages.values() if page),
            "finished": sum(all(step["done"] for step in each["steps"]) for each in reports.values()),
            "steps": [_progress(step, reports, names) for step in outline],
        },
        "predictions": [
            _predictions(step, lesson.id, reports, settings.revealed, names, asked.get("typed") == "1")
            | {"number": number}
            for number, step in enumerate(outline, start=1)
            if step["kind"] == "prediction"
        ],
        "pools": [
            {"id": each.id, "source": each.source, "title": each.title, "label": each.label}
            for each in choices
        ],
        "pool": pool
        and pools.pool_view(pool, asked.get("outcome"), exact in settings.revealed, called)
        | {"secret": exact},
        "entries": [_entry(entry, called[entry.id], lesson.id, entry.id in pages) for entry in entries],
    }


def _busiest(room: Room, known: dict[str, Lesson]) -> Lesson:
    sent, open_now = room.settings.sent, Counter(room.pages().values())
    if sent and sent["lesson"] in known:
        return known[sent["lesson"]]
    reported = Counter(name for entry in room.shown for name in entry.reports)
    return max(
        known.values(),
        key=lambda each: (
            open_now[each.page] if each.page else 0,
            reported[each.id],
            each.id in lesson_ids(),
        ),
        default=Lesson("", "", ""),
    )


def _at(step: dict[str, Any], reports: Mapping[str, Report]) -> dict[str, dict[str, Any]]:
    return {name: own for name, each in reports.items() for own in each["steps"] if own["id"] == step["id"]}


def _progress(step: dict[str, Any], reports: Mapping[str, Report], names: dict[str, str] | None) -> View:
    told = _at(step, reports)
    working = [
        name for name, own in told.items() if reports[name]["current"] == step["id"] and not own["done"]
    ]
    # A learner who gives one wrong answer five times is still one learner.
    wrong = Counter(answer for own in told.values() for answer in dict.fromkeys(own["wrong"]))
    return step | {
        "done": sum(own["done"] for own in told.values()),
        "working": len(working),
        "names": [names[name] for name in working] if names else [],
        "wrong": next(({"answer": answer, "learners": n} for answer, n in wrong.most_common(1)), None),
    }


def _predictions(
    step: dict[str, Any],
    lesson: str,
    reports: Mapping[str, Report],
    revealed: list[str],
    names: dict[str, str] | None,
    with_typed: bool,
) -> View:
    secret, shipped = f"{lesson} {step['id']}", _shipped_step(lesson, step["id"])
    made = {name: own["prediction"] for name, own in _at(step, reports).items() if own["prediction"]}
    view = step | {"made": len(made), "secret": secret, "revealed": secret in revealed}
    view["question"] = shipped and shipped.text
    if secret not in revealed or not made:
        return view
    reasons: dict[tuple[object, str], list[str]] = {}
    # A learner's own words may be anything, so they reach the projector only if the teacher asks.
    offered = {str(reason) for reason in shipped.reasons} if isinstance(shipped, Prediction) else set()
    typed = [name for name, each in made.items() if each["reason"] and each["reason"] not in offered]
    view["typed"] = len(typed)
    for name, each in made.items():
        if each["reason"] and (with_typed or name not in typed):
            answer = each["value"] if isinstance(each["value"], str) else None
            reasons.setdefault((answer, each["reason"]), []).append(name)
    view["reasons"] = [
        {
            "answer": answer,
            "text": text,
            "learners": len(who),
            "names": [names[n] for n in who] if names else [],
        }
        for (answer, text), who in sorted(reasons.items(), key=lambda each: -len(each[1]))[:_MOST_REASONS]
    ]
    numbers = {name: each["value"] for name, each in made.items() if not isinstance(each["value"], str)}
    if 2 * len(numbers) <= len(made):
        votes = Counter(str(each["value"]) for each in made.values()).most_common(12)
        return view | {"options": [{"answer": answer, "learners": n} for answer, n in votes]}
    dots: list[tuple[Fraction, Text | str]] = [
        (Fraction(str(value)), f"{names[name]}: {value:,}" if names else f"{value:,}")
        for name, value in numbers.items()
    ]
    summary = msg("The middle prediction is {value}.", value=decimal(median(numbers.values())))
    about = {"title": step["title"], "x": msg("Prediction"), "y": msg("Learners"), "summary": summary}
    return view | {"chart": number_line({msg("Learners"): dots}) | about}


def _entry(entry: Entry, label: str, lesson: str, is_here: bool) -> View:
    steps = entry.reports.get(lesson, {}).get("steps", ())
    return {
        "id": entry.id,
        "kind": entry.kind,
        "label": label,
        "here": is_here,
        "done": sum(step["done"] for step in steps),
        "steps": len(steps),
        "counts": list(entry.counts.items()),
    }
