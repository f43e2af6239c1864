"""Reads a class's names from pasted lines, or from the table that a school's system gives."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cardengine import CardError, Text, msg, plural
from cardengine.errors import quoted
from cardwidgets.classroom.entries import MAX_FULL_NAME, plain
from cardwidgets.classroom.people import Person, folded
from cardwidgets.classroom.sheets import Sheet, sheets

MAX_NAMES = 200
_HEADER_WITHIN = 30
_WIDEST_READ = 200
_WHO = "(?:(?:student|pupil|learner|child)s?|del (?:alumno|estudiante)|ng mag ?aaral|dalibi|legal)"
_HEADINGS = {
    "first": "(?:first|given|fore) ?names?|first|nombre de pila|primer nombre|unang pangalan|sunan farko",
    "last": "(?:last|family|sur) ?names?|last|(?:primer |segundo )?apellidos?(?: [pm]aterno)?|apelyido|"
    "sunan (?:mahaifi|iyali)",
    "name": "(?:full |display )?names?|name of (?:student|pupil|learner)|(?:student|pupil|learner)s?|"
    "nombres?(?: completo| y apellidos?)?|apellidos y nombres?|(?:alumn[oa]|estudiante)s?|"
    "(?:buong )?pangalan|mag ?aaral|(?:cikakken )?sunan?|dalibi",
    "id": "(?:sis (?:user )?|local |school )?id(?: number| no)?|(?:student|pupil|learner) (?:number|no)|"
    "(?:adm|admission|roll) ?(?:no|number)|upn|lrn|matricula",
}
_PATTERNS = {role: re.compile(f"(?:{_WHO} ?)?(?:{words})(?: {_WHO})?") for role, words in _HEADINGS.items()}
_NOT_A_NAME = re.compile(
    r"(?:grand |sub ?)?totals?(?: .*)?|(?:sum|count|averages?|mean|promedio|kabuuan|jimla)[ \d]*|"
    r"points possible|student test|test student|(?:fe)?males?|boys|girls"
)
_BULLET = re.compile(r"^(?:\d{1,3}[.)]|[-*•·])\s+")


class ClassList(NamedTuple):
    people: list[Person]
    notes: list[Text]


class _Row(NamedTuple):
    number: int
    name: str
    school_id: str = ""


class _Table(NamedTuple):
    sheet: Sheet
    header: int
    """The index of its row of headings."""
    columns: dict[str, list[int]]


def read_class_list(data: bytes) -> ClassList:
    readings = sheets(data)
    tables = [table for table in map(_table, readings) if table]
    if len(named := [table.sheet.name for table in tables if table.sheet.name]) > 1:
        raise CardError(msg("Several sheets have names: {sheets}. Keep only this class’s.", sheets=named))
    rows = _headed(max(tables, key=_fit)) if tables else _bare(readings)
    people: dict[tuple[str, str | int], Person] = {}
    uses: Counter[str] = Counter()
    notes: list[Text] = []
    for number, name, school_id in rows:
        if not any(map(str.isalpha, name)) or ":" in name or _NOT_A_NAME.fullmatch(_words(name)):
            notes.append(msg("Row {row} has no learner’s name, and was passed over.", row=number))
        elif max(len(name), len(school_id)) > MAX_FULL_NAME - 6:
            raise CardError(
                msg("Row {row} is too long to be one name. Put each on a line of its own.", row=number)
            )
        # A system may list a learner once for each of their courses.
        elif (key := (folded(name), school_id or number)) not in people:
            uses[name.casefold()] += 1
            if (n := uses[name.casefold()]) > 1:
                notes.append(
                    msg(
                        "{name} is there more than once, so row {row} is {other}.",
                        name=quoted(name),
                        row=number,
                        other=quoted(f"{name} ({n})"),
                    )
                )
            people[key] = Person(name if n == 1 else f"{name} ({n})", listed=True, school_id=school_id)
        if len(people) > MAX_NAMES:
            raise CardError(msg("A class list can have at most {most} names.", most=MAX_NAMES))
    if not people:
        raise CardError(msg("There are no names there."))
    if len(notes) > 10:
        notes[9:] = [plural("And {n} more note.", "And {n} more notes.", len(notes) - 9)]
    return ClassList(list(people.values()), notes)


def _words(cell: str) -> str:
    """A heading without its case, its punctuation or what it has in brackets."""
    text = re.sub(r"\(.*?\)|'s\b", "", folded(cell[:200]).replace("ɗ", "d"))
    return " ".join(re.findall(r"[^\W_]+", text))


def _cells(row: list[str]) -> list[str]:
    # Spreadsheets write ="007" to keep a number's zeros.
    return [re.sub(r'^="(.*)"$', r"\1", plain(cell[:1000], 1000)) for cell in row[:_WIDEST_READ]]


def _columns(row: list[str]) -> dict[str, list[int]]:
    columns: dict[str, list[int]] = {}
    for at, cell in enumerate(row[:_WIDEST_READ]):
        words = _words(cell)
        if role := next((role for role, pattern in _PATTERNS.items() if pattern.fullmatch(words)), None):
            columns.setdefault(role, []).append(at)
    return columns


def _table(sheet: Sheet) -> _Table | None:
    found = [_Table(sheet, at, _columns(row)) for at, row in enumerate(sheet.rows[:_HEADER_WITHIN])]
    # A title such as "Students" reads like a heading, so the fullest wins.
    named = [table for table in found if table.columns.keys() - {"id"}]
    return max(named, key=lambda table: (len(table.columns), _width(sheet.rows[table.header])), default=None)


def _width(row: list[str]) -> int:
    return max((at + 1 for at, cell in enumerate(row) if cell.strip()), default=0)


def _fit(table: _Table) -> tuple[int, int]:
    """Under the one heading "Name", the comma in "Cruz, Ana" is no delimiter."""
    rows = table.sheet.rows
    return len(table.columns), -sum(_width(row) > len(rows[table.header]) for row in rows[table.header :])


def _headed(table: _Table) -> Iterator[_Row]:
    columns, rows = table.columns, table.sheet.rows
    first = columns.get("first", []) if "last" in columns or "name" not in columns else []
    # Of "Student" and "Name", the first may hold a number.
    given = first[:1] or sorted(columns.get("name", []), key=lambda at: _digits(table, at))[:1]
    for number, row in enumerate(rows[table.header + 1 :], start=table.header + 2):
        cells = dict(enumerate(_cells(row)))
        if not any(cells.values()) or row == rows[table.header]:
            continue
        name, last = (
            " ".join(cells.get(at, "") for at in part).strip() for part in (given, columns.get("last", []))
        )
        if first or f" {_words(last)} " not in f" {_words(name)} ":
            name = f"{name} {last}"
        school_id = next(filter(None, (cells.get(at, "") for at in columns.get("id", []))), "")
        yield _Row(number, _BULLET.sub("", " ".join(name.split())), school_id.removesuffix(".0"))


def _digits(table: _Table, column: int) -> int:
    return sum(any(map(str.isdigit, row[column])) for row in table.sheet.rows if column < len(row))


def _bare(readings: list[Sheet]) -> Iterator[_Row]:
    """With no headings, a row's name is its one or two cells that have no digit or address."""
    sheet = max(
        readings, key=lambda each: (sum(map(_width, each.rows)), each.delimiter != ","), default=Sheet([])
    )
    rows = [(number, list(filter(None, _cells(row)))) for number, row in enumerate(sheet.rows, start=1)]
    rows = [(number, cells) for number, cells in rows if cells]
    if len(rows) == 1 and len(rows[0][1]) > 2:
        rows = [(rows[0][0], [cell]) for cell in rows[0][1]]
    for number, cells in rows:
        cells[0] = _BULLET.sub("", cells[0])
        parts = cells if len(cells) == 1 else [cell for cell in cells if not re.search(r"[\d@]", cell)]
        if len(parts) > 2:
            raise CardError(
                msg("Row {row} has several columns. Put the heading “Name” over the names.", row=number)
            )
        yield _Row(number, (", " if sheet.delimiter == "," else " ").join(parts))
