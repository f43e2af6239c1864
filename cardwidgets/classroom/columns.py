"""Decides what each column of a tally file holds. One that could be either is left in doubt, not guessed."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from cardwidgets.classroom import headings
from cardwidgets.classroom.headings import EXPERIMENTS, Role, squashed

NAMED_OUTCOMES = [*EXPERIMENTS["tie"], *EXPERIMENTS["match"]]
CHOICES = [*map(str, Role), *NAMED_OUTCOMES]
"""What a teacher can say that a column holds."""

Choices = Mapping[str, str]
"""One of `CHOICES` for each heading that the teacher has named."""

_TRIALS_OR_OUTCOME = ("n", "all", "count", "draws")


@dataclass
class Column:
    place: int
    heading: str
    cells: Sequence[str]
    """Those of the groups' rows."""
    role: Role | None = None
    name: str = ""
    """The outcome that it counts."""

    @property
    def numbers(self) -> list[int]:
        return [int(cell) if cell.isdecimal() and len(cell) < 13 else 0 for cell in self.cells]

    @property
    def is_text(self) -> bool:
        filled = [cell for cell in self.cells if cell.strip("-–—")]
        return bool(filled) and all(cell[0].isalpha() or "@" in cell for cell in filled)


def with_role(columns: Sequence[Column], role: Role | None) -> list[Column]:
    return [column for column in columns if column.role is role]


def decide(columns: Sequence[Column], choices: Choices) -> None:
    """Give a role to each column whose role is known: from the teacher, its heading, or its numbers."""
    chosen = {squashed(heading): choice for heading, choice in choices.items()}
    for column in with_role(columns, None):
        choice = chosen.get(squashed(column.heading))
        column.name = choice if choice in NAMED_OUTCOMES else column.heading.lower()
        if choice:
            column.role = Role.OUTCOME if choice in NAMED_OUTCOMES else Role(choice)
        elif headings.experiments_of([column.heading]):
            column.role = Role.OUTCOME
        else:
            column.role = headings.role_of(column.heading)
    known = [column.name for column in with_role(columns, Role.OUTCOME)]
    is_complete = any(set(_names(each, known)) >= set(EXPERIMENTS[each]) for each in ("tie", "match"))
    for column in with_role(columns, None):
        if not headings.is_like_outcome(column.heading) and (is_complete or column.is_text):
            column.role = Role.IGNORE
    candidates = [column for column in columns if column.role in (Role.OUTCOME, None)]
    totals = with_role(columns, Role.TRIALS)
    rows = _Rows(candidates, totals, is_complete)
    for column, role in [(column, rows.role_of(column)) for column in with_role(columns, None)]:
        column.role = role
    _name_outcomes(with_role(columns, Role.OUTCOME))


def _names(experiment: str, names: Sequence[str]) -> list[str | None]:
    return [headings.outcome_in(experiment, name) for name in names]


def _name_outcomes(outcomes: Sequence[Column]) -> None:
    """An experiment's outcomes get its own names, and the teacher's own keep theirs."""
    fitting = headings.experiments_of(column.name for column in outcomes)
    for column in outcomes:
        known = headings.outcome_in(fitting[0], column.name) if fitting else None
        column.name = known or unicodedata.normalize("NFC", column.name)


class _Rows:
    """What the numbers say of the columns that might be outcomes."""

    def __init__(self, candidates: Sequence[Column], totals: Sequence[Column], is_complete: bool) -> None:
        self.candidates = candidates
        self.is_complete = is_complete
        self.numbers = {column.place: column.numbers for column in candidates}
        self.sums = [sum(row) for row in zip(*self.numbers.values(), strict=True)]
        self.make_the_total = any(total.numbers == self.sums for total in totals)
        self.keys = {squashed(column.heading) for column in candidates}
        self.familiar = [
            column for column in candidates if column.role or headings.is_like_outcome(column.heading)
        ]

    def role_of(self, column: Column) -> Role | None:
        own, key = self.numbers[column.place], squashed(column.heading)
        others = [total - n for total, n in zip(self.sums, own, strict=True)]
        is_their_sum = len(self.candidates) > 2 and own == others and any(own)
        if self.make_the_total or (len(set(self.sums)) == 1 and len(set(own)) > 1):
            return Role.OUTCOME
        if key in _TRIALS_OR_OUTCOME:
            return self._trials_or_outcome(key, is_their_sum)
        if headings.is_like_outcome(column.heading):
            return None if self.is_complete else Role.OUTCOME
        if self.keys & {f"no{key}", f"not{key}", f"non{key}"}:
            return Role.OUTCOME
        if self.familiar or headings.is_like_aside(column.heading):
            return None
        # The rest are all in the teacher's own words, and count unless their numbers say otherwise.
        is_steady = len(set(own)) == 1
        like_a_year = is_steady and 2000 <= own[0] <= 2100 and max(others) < 1000
        like_trials = is_steady and len(set(others)) > 1 and own[0] >= max(10, *others)
        like_row_numbers = len(own) > 3 and own == list(range(1, len(own) + 1))
        is_odd = like_a_year or like_trials or like_row_numbers or (is_their_sum and len(own) > 1)
        return None if is_odd else Role.OUTCOME

    def _trials_or_outcome(self, key: str, is_their_sum: bool) -> Role | None:
        partners = {"n": {"y", "s"}, "all": {"some"}, "draws": {"wins", "losses"}}.get(key, set())
        if self.keys & partners:
            return Role.OUTCOME
        names = [column.name for column in self.candidates if squashed(column.heading) != key]
        return Role.TRIALS if is_their_sum or (key != "draws" and headings.experiments_of(names)) else None
