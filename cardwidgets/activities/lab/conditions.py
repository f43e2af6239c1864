"""Tests on a measure, such as `aces = 3`: which trials are kept, and which event is followed."""

import operator
import re
from collections.abc import Mapping
from typing import NamedTuple

from cardengine.errors import CardError, quoted
from cardengine.text import Text, msg
from cardwidgets.activities.lab.columns import Value
from cardwidgets.activities.lab.measures import Measure

_TESTS = {"=": operator.eq, "!=": operator.ne, "<=": operator.le, ">=": operator.ge}
SIGN_LABELS = {"=": msg("is"), "!=": msg("is not"), "<=": msg("is at most"), ">=": msg("is at least")}
_PARTS = re.compile(r"([a-z_]*) ?(!=|<=|>=|==?) ?(.+)")
_NUMBER = re.compile(r"-?[0-9]{1,6}")


class Condition(NamedTuple):
    name: str
    measure: Measure
    sign: str
    code: int

    def holds(self, value: Value) -> Value:
        return _TESTS[self.sign](value, self.code)

    @property
    def outcome(self) -> int | str:
        return self.measure.name_of(self.code)

    @property
    def test(self) -> str:
        return f"{self.sign} {self.outcome}"

    @property
    def label(self) -> Text | str:
        value = self.measure.label_of(self.code)
        if self.code in self.measure.named:
            return value if self.sign == "=" else msg("Anything but “{outcome}”", outcome=value)
        wording = {
            "=": msg("{measure}: {n}", measure=self.measure.label, n=value),
            "!=": msg("{measure}: not {n}", measure=self.measure.label, n=value),
            "<=": msg("{measure}: at most {n}", measure=self.measure.label, n=value),
            ">=": msg("{measure}: at least {n}", measure=self.measure.label, n=value),
        }
        return wording[self.sign]


def measure_named(name: object, measures: Mapping[str, Measure]) -> Measure:
    if isinstance(name, str) and name in measures:
        return measures[name]
    raise CardError(
        msg(
            "This experiment cannot measure {name}. It can measure: {names}.",
            name=quoted(name),
            names=list(measures),
        )
    )


def parse_condition(text: object, measures: Mapping[str, Measure], about: str | None = None) -> Condition:
    """Read `aces >= 3`, or `tie` for a measure's first outcome. With `about`, read `>= 3` or `seat 1`."""
    if isinstance(text, bool) or not isinstance(text, str | int):
        raise CardError(msg("{text} is not a condition. Write one like: aces = 3.", text=quoted(text)))
    words = " ".join(str(text).lower().split())
    if parts := _PARTS.fullmatch(words):
        name, sign, value = parts[1] or about or "", parts[2].replace("==", "="), parts[3]
    else:
        name, sign, value = (about, "=", words) if about else (words, "=", None)
    if about and name != about:
        raise CardError(msg("The event must be about what is measured, which is {name}.", name=about))
    measure = measure_named(name, measures)
    codes = {outcome: code for code, (outcome, _) in measure.named.items()}
    if value is None and not measure.numbers:
        value = next(iter(codes))
    if value in codes and sign in ("=", "!="):
        return Condition(name, measure, sign, codes[value])
    if measure.numbers and value and _NUMBER.fullmatch(value):
        return Condition(name, measure, sign, int(value))
    if measure.numbers:
        raise CardError(msg("Compare {name} with a whole number, like this: {name} >= 3.", name=name))
    raise CardError(msg("Use = or != to compare {name} with one of: {names}.", name=name, names=list(codes)))
