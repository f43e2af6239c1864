"""A class as an xlsx workbook. Unlike CSV it can mark a cell as text, so "=1+1" and "1/17" stay as typed."""

import io
from collections.abc import Iterator, Sequence

from cardwidgets.classroom import board, pools, real_cards
from cardwidgets.classroom.entries import Entry

Row = Sequence[object]

_WIDEST_COLUMN = 50


def workbook(all_entries: Sequence[Entry]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    numbers = board.labels(all_entries, named=False)
    entries = [entry for entry in all_entries if not entry.removed]
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, table in {
        "Learners": _learners,
        "Steps": _steps,
        "Trials": _trials,
        "Real cards": _real,
    }.items():
        sheet = book.create_sheet(title)
        sheet.freeze_panes = "A2"
        for row in table(entries, numbers):
            sheet.append(row)
        for column in sheet.columns:
            column[0].font = Font(bold=True)
            longest = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(longest + 2, _WIDEST_COLUMN)
            for cell in column:
                if isinstance(cell.value, str):
                    # The prefix keeps it text even after someone edits the cell.
                    cell.data_type, cell.quotePrefix = "s", True
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _learners(entries: Sequence[Entry], numbers: dict[str, str]) -> Iterator[Row]:
    yield "entry", "nickname", "lesson", "steps done", "steps"
    for entry in entries:
        if entry.kind == "learner" and not entry.reports:
            yield numbers[entry.id], entry.name
        for report in entry.reports.values():
            done = sum(step["done"] for step in report["steps"])
            yield numbers[entry.id], entry.name, report["title"], done, len(report["steps"])


def _steps(entries: Sequence[Entry], numbers: dict[str, str]) -> Iterator[Row]:
    yield "entry", "nickname", "lesson", "step", "title", "done", "wrong answers", "prediction", "reason"
    for entry in entries:
        for report in entry.reports.values():
            for number, step in enumerate(report["steps"], start=1):
                said = (step["prediction"] or {}).values()
                about = numbers[entry.id], entry.name, report["title"], number, step["title"]
                yield *about, int(step["done"]), "; ".join(step["wrong"]), *said


def _trials(entries: Sequence[Entry], numbers: dict[str, str]) -> Iterator[Row]:
    yield (
        *("entry", "name", "lesson", "source", "experiment", "estimate of"),
        *("trials", "times it happened, or total for a mean", "never ended", "seed", "counted in the pool"),
    )
    lessons = {lesson.id: lesson.title for lesson in board.lessons(entries, []).values()}
    for lesson, title in [*lessons.items(), ("", "")]:
        chosen = [entry for entry in entries if (lesson in entry.reports if lesson else entry.question)]
        outline = board.outline_of(lesson, [entry.reports[lesson] for entry in chosen if lesson])
        for pool in pools.pools(chosen, lesson, outline):
            counted = set(map(id, pool.independent()))
            for part in pool.parts if pool.has_one_source else ():
                tally = part.tally
                about = numbers[part.entry.id], part.entry.name, title, *map(str, (pool.source, pool.label))
                seed = None if tally["seed"] is None else str(tally["seed"])
                counts = tally["of"], tally["hits"], tally["left_out"]
                yield *about, str(pool.title), *counts, seed, int(id(part) in counted)


def _real(entries: Sequence[Entry], numbers: dict[str, str]) -> Iterator[Row]:
    yield "entry", "group", "experiment", "outcome", "count"
    for entry in entries:
        question = real_cards.QUESTIONS.get(entry.question)
        for outcome, count in entry.counts.items():
            yield numbers[entry.id], entry.name, str(question.title) if question else "", outcome, count
