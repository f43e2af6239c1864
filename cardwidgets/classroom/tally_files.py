"""Tally files: a `group` column, and a column of counts for each outcome.

A file is read in the one way that it can be meant, or refused with its row and the cause. Whatever is passed
over gets a note.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from cardengine import CardError, Text, msg
from cardengine.errors import located, quoted
from cardwidgets.classroom.sheets import MAX_COLUMNS, MAX_COUNT, Sheet, sheets

_GROUP = re.compile(r"(group|grupo|groupe|gruppe|pangkat|rukuni)s?(name|number|no|id)?")
_SUMS = "total|totals|totales|totale|sum|suma|summe|gesamt|kabuuan|jimla|jimilla|σ"
_TOTAL_ROW = re.compile(
    rf"(grand|class|sub|overall|column)?({_SUMS})(all|allgroups|class|general)?|all|allgroups|overall|wholeclass"
)
_TOTAL_COLUMN = re.compile(rf"(grand|row|group)?({_SUMS})(trials|flips|battles|draws|games|count)?")
_MAYBE_TOTAL_COLUMN = re.compile("n|all|trials|flips|battles|games|count|numberoftrials")
_AVERAGE = re.compile("(class)?(average|mean|median|percent|percentage|share|expected)")
_ASIDE = re.compile("|notes?|comments?|remarks?|names?|members|date|time|timestamp|class|period|id|row|seed")
_WHOLE = re.compile(r"(\d{1,12})(?:[.,]0{1,2}|[.,]0{4,})?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([ ,.'’])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]0+)?")
_EXPONENT = re.compile(r"(\d)(?:[.,](\d{1,12}))?[eE]\+?(\d{1,2})")
_NOTHING = ("", "-", "–", "—")


class Group(NamedTuple):
    name: str
    counts: dict[str, int]


@dataclass
class Tallies:
    outcomes: list[str]
    groups: list[Group] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)

    @property
    def totals(self) -> dict[str, int]:
        return {name: sum(group.counts.get(name, 0) for group in self.groups) for name in self.outcomes}


class _Row(NamedTuple):
    number: int
    cells: list[str]


def squashed(name: str) -> str:
    """What is left of a name without its letter case, spaces and punctuation: "No_tie" is "no tie"."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return re.sub(r"[\s_:#'\"]|(?<=[^\W\d])[-.]", "", folded)


def read_tallies(name: str, data: bytes) -> Tallies:
    """Read one file. Its name is used only in messages."""
    with located(name):
        found = [(sheet, header) for sheet in sheets(data) if (header := _header(sheet))]
        if not found:
            raise CardError(msg("No row has a column headed “group” beside columns for the outcomes."))
        found.sort(key=lambda each: _fit(*each), reverse=True)
        filled = [sheet.name for sheet, header in found if sheet.name and _fit(sheet, header)[0]]
        if len(filled) > 1:
            raise CardError(msg("Several sheets have tallies ({names}). Save one to a file.", names=filled))
        tallies = _Table(*found[0]).read()
    tallies.notes = [msg("{place}: {problem}", place=name, problem=note) for note in tallies.notes]
    return tallies


def pooled(files: Iterable[tuple[str, Tallies]]) -> Tallies:
    """Several files as one. They must tally the same outcomes, though a file may lack some."""
    ordered = sorted(files, key=lambda each: -len(each[1].outcomes))
    widest, first = ordered[0]
    names = {squashed(name): name for name in first.outcomes}
    pool = Tallies(first.outcomes)
    for place, (file, tallies) in enumerate(ordered):
        for name in tallies.outcomes:
            if squashed(name) not in names:
                raise CardError(
                    msg(
                        "{file}: its header row has {name}, which {other} lacks. Is it another experiment?",
                        file=file,
                        name=quoted(name),
                        other=widest,
                    )
                )
        pool.notes += tallies.notes
        if len(tallies.outcomes) < len(names):
            pool.notes.append(msg("{file}: the outcomes that it lacks count as 0.", file=file))
        if twin := next((other for other, each in ordered[:place] if each.groups == tallies.groups), None):
            pool.notes.append(msg("{file} has the same rows as {other}. Both count.", file=file, other=twin))
        for group in tallies.groups:
            pool.groups.append(Group(group.name, {names[squashed(o)]: n for o, n in group.counts.items()}))
    return pool


def _filled_rows(sheet: Sheet, after: int = 0) -> Iterable[_Row]:
    for number in range(after + 1, len(sheet.rows) + 1):
        cells = [" ".join(cell.replace("\u200b", "").split()) for cell in sheet.rows[number - 1]]
        if any(cells):
            yield _Row(number, cells)


def _is_header(row: _Row) -> bool:
    filled = [cell for cell in row.cells[:MAX_COLUMNS] if cell]
    return len(filled) > 1 and any(_GROUP.fullmatch(squashed(cell)) for cell in filled)


def _header(sheet: Sheet) -> _Row | None:
    """A title can look like a header, so this is the last such row before any counts."""
    header = None
    for row in _filled_rows(sheet):
        if _is_header(row):
            header = row
        elif header and any(map(_WHOLE.fullmatch, row.cells)):
            break
    return header


def _fit(sheet: Sheet, header: _Row) -> tuple[bool, int]:
    below = _filled_rows(sheet, header.number)
    return any(cell[:1].isdigit() for row in below for cell in row.cells), len(header.cells)


def _count(cell: str, delimiter: str) -> int:
    text = re.sub(r"^['+]|^=\"(.*)\"$", r"\1", cell)
    if text in _NOTHING:
        return 0
    # With too few digits, as in 1.2E+03, a spreadsheet has rounded the count.
    if (power := _EXPONENT.fullmatch(text)) and len(power[2] or "") >= int(power[3]):
        text = f"{Decimal(text.replace(',', '.')):.12f}"
    if whole := _WHOLE.fullmatch(text):
        digits = whole[1]
    elif grouped := _GROUPED.fullmatch(text):
        mark = grouped[1]
        # Only a file that is split by commas cannot be using the comma as its decimal point.
        if len(re.findall("[.,]", text)) == 1 and mark in ".," and not mark == delimiter == ",":
            raise CardError(
                msg("{value} could be thousands or a decimal. Use digits alone.", value=quoted(cell))
            )
        digits = re.split("[.,]", text.replace(mark, ""))[0][:13]
    else:
        raise CardError(msg("{value} is not a count. Use a whole number, 0 or more.", value=quoted(cell)))
    if int(digits) > MAX_COUNT:
        raise CardError(msg("{value} is past the limit of {most:,}.", value=quoted(cell), most=MAX_COUNT))
    return int(digits)


class _Table:
    def __init__(self, sheet: Sheet, header: _Row) -> None:
        self.delimiter = sheet.delimiter
        self.header = header
        self.keys = [squashed(cell) for cell in header.cells]
        self.group_column = next(place for place, key in enumerate(self.keys) if _GROUP.fullmatch(key))
        self.notes: list[Text] = []
        self.rows = [row for row in _filled_rows(sheet, header.number) if self._holds_counts(row)]
        self.columns: dict[int, str] = {}
        self.total_column: int | None = None

    def read(self) -> Tallies:
        with located(msg("row {row}", row=self.header.number)):
            if not self.rows:
                raise CardError(msg("There are no counts under this header."))
            self._choose_columns()
        groups: dict[int, Group] = {}
        totals: list[_Row] = []
        for row in self.rows:
            with located(msg("row {row}", row=row.number)):
                label = squashed(self._cell(row, self.group_column))
                if _TOTAL_ROW.fullmatch(label) or not self._cell(row, self.group_column):
                    totals.append(row)
                else:
                    groups[row.number] = self._group(row)
        self._check_names(groups)
        self._check_totals(totals, groups)
        return Tallies(list(self.columns.values()), list(groups.values()), self.notes)

    def _cell(self, row: _Row, place: int) -> str:
        return row.cells[place] if place < len(row.cells) else ""

    def _holds_counts(self, row: _Row) -> bool:
        filled = [cell for cell in row.cells if cell]
        if [key for key in map(squashed, row.cells) if key] == [key for key in self.keys if key]:
            return False
        if all(re.fullmatch("[-=_:]{3,}", cell) for cell in filled):
            return False
        with located(msg("row {row}", row=row.number)):
            if _is_header(row):
                raise CardError(msg("A second table starts here. Put it in a file of its own."))
            if len(filled) == 1 and re.search(r"[,;|] ?\d+ ?([,;|]|$)| \d+ \d+$", filled[0]):
                raise CardError(msg("Its cells are not separated as those of the header are."))
        named = self._cell(row, self.group_column)
        is_remark = len(filled) == 1 and (named or not _WHOLE.fullmatch(filled[0]))
        if is_remark or _AVERAGE.fullmatch(squashed(named)):
            shown = quoted(named or filled[0])
            self.notes.append(msg("row {row} ({text}) has no counts to add.", row=row.number, text=shown))
            return False
        return True

    def _choose_columns(self) -> None:
        for place, (key, heading) in enumerate(zip(self.keys, self.header.cells, strict=True)):
            if place == self.group_column or not heading:
                continue
            if _TOTAL_COLUMN.fullmatch(key):
                self.total_column = place
            elif _ASIDE.fullmatch(key) or _AVERAGE.fullmatch(key) or "%" in key:
                self.notes.append(msg("the column {name} is not an outcome.", name=quoted(heading)))
            elif _GROUP.fullmatch(key) or key in map(squashed, self.columns.values()):
                raise CardError(msg("Two columns are headed {name}.", name=quoted(heading)))
            else:
                self.columns[place] = unicodedata.normalize("NFC", heading.lower())
        if not self.columns or len(self.columns) > MAX_COLUMNS:
            raise CardError(msg("There must be from 1 to {most} columns of outcomes.", most=MAX_COLUMNS))
        for place in list(self.columns):
            if _MAYBE_TOTAL_COLUMN.fullmatch(self.keys[place]) and self._is_sum_of_others(place):
                self.notes.append(msg("the column {name} is a total.", name=quoted(self.columns.pop(place))))

    def _is_sum_of_others(self, column: int) -> bool:
        try:
            rows = [self._counts(row) for row in self.rows]
        except CardError:
            return False  # The cell at fault is reported with its row.
        return len(self.columns) > 2 and all(
            2 * row[self.columns[column]] == sum(row.values()) for row in rows
        )

    def _counts(self, row: _Row) -> dict[str, int]:
        counts = {}
        for place, name in self.columns.items():
            with located(msg("column {name}", name=quoted(name))):
                counts[name] = _count(self._cell(row, place), self.delimiter)
        return counts

    def _group(self, row: _Row) -> Group:
        if self.delimiter and len(row.cells) <= max(self.columns):
            raise CardError(msg("It has fewer cells than the header."))
        for place, cell in enumerate(row.cells):
            # Left of the table, numbers only count the rows.
            is_beside = place > min(self.group_column, *self.columns) and not self._cell(self.header, place)
            if is_beside and cell[:1].isdigit():
                raise CardError(msg("{value} is in a column that has no heading.", value=quoted(cell)))
        counts = self._counts(row)
        if any(not self._cell(row, place) for place in self.columns):
            self.notes.append(msg("row {row} has an empty cell, which counts as 0.", row=row.number))
        if self.total_column is not None:
            self._check_sum(self._cell(row, self.total_column), sum(counts.values()))
        return Group(self._cell(row, self.group_column), counts)

    def _check_sum(self, cell: str, *sums: int) -> None:
        if cell and not cell.startswith("=") and _count(cell, self.delimiter) not in sums:
            raise CardError(
                msg("The total is {total}, but the counts add up to {n:,}.", total=quoted(cell), n=sums[0])
            )

    def _check_names(self, groups: dict[int, Group]) -> None:
        first_rows: dict[str, int] = {}
        for number, group in groups.items():
            if (first := first_rows.setdefault(group.name.casefold(), number)) != number:
                raise CardError(
                    msg(
                        "row {row}: The group {name} is in row {first} too. Remove one, or rename it.",
                        row=number,
                        name=quoted(group.name),
                        first=first,
                    )
                )
        if not groups:
            raise CardError(msg("row {row}: No row from here on names a group.", row=self.rows[0].number))
        number, last = max(groups.items())
        above = Tallies(list(last.counts), list(groups.values())[:-1])
        # "Group 3" or "C" may match the sums by chance, but "Everyone" does not.
        is_numbered = re.search(r"\d|\b\w$", last.name)
        if (
            len(above.groups) > 1
            and any(last.counts.values())
            and last.counts == above.totals
            and not is_numbered
        ):
            raise CardError(
                msg(
                    "row {row}: {name} is the sum of the rows above. Call it “total”, or number the group.",
                    row=number,
                    name=quoted(last.name),
                )
            )

    def _check_totals(self, totals: Sequence[_Row], groups: dict[int, Group]) -> None:
        """A total is of every group, or of those since the total before it."""
        start = 0
        for row in totals:
            section = [group for number, group in groups.items() if start < number < row.number]
            start = row.number
            with located(msg("row {row}", row=row.number)):
                if any(_TOTAL_ROW.fullmatch(squashed(cell)) for cell in row.cells):
                    self._check_total(row, list(groups.values()), section)
                elif (
                    len(section) < 2 or self._counts(row) != Tallies([*self.columns.values()], section).totals
                ):
                    raise CardError(msg("It has counts, but no name in the “group” column."))

    def _check_total(self, row: _Row, *parts: list[Group]) -> None:
        for place, name in self.columns.items():
            if not _TOTAL_ROW.fullmatch(squashed(cell := self._cell(row, place))):
                self._check_sum(cell, *(sum(group.counts[name] for group in part) for part in parts))
