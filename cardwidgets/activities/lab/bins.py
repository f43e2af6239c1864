"""The bars of a chart: stretches of a measure's sizes, then its named outcomes."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from cardengine.text import msg
from cardwidgets.activities.lab.measures import LONGEST_GAME, UNFINISHED, Measure

Amount = TypeVar("Amount", int, float)

_WIDTHS = [digit * 10**power for power in range(6) for digit in (1, 2, 5)]
_SHOWN_WHOLE = 31
_ONLY_IF_SEEN = ("draw", "endless", "unfinished")


class Bins:
    """At most about `most` bins of equal width, which cover `values`."""

    def __init__(self, measure: Measure, values: Iterable[int], most: int) -> None:
        self.measure = measure
        seen = set(values)
        self.spans = _spans(measure.numbers, [value for value in seen if value < UNFINISHED], most)
        named = sorted(measure.named)
        if measure.caller is not None and not measure.true_or_false:
            # A function's names are shared with every other lab that uses it.
            named = [code for code in named if code in seen] or named[:1]
        self.spans += [
            (code, code)
            for code in named
            if code in seen or measure.caller is not None or measure.name_of(code) not in _ONLY_IF_SEEN
        ]
        self._starts = [start for start, _ in self.spans]

    def index(self, value: int) -> int | None:
        place = bisect_right(self._starts, value) - 1
        return place if place >= 0 and value <= self.spans[place][1] else None

    def added(self, amounts: Mapping[int, Amount]) -> list[Amount]:
        totals: list[Any] = [0] * len(self.spans)
        for value, amount in amounts.items():
            if (place := self.index(value)) is not None:
                totals[place] += amount
        return totals

    def view(self) -> list[dict[str, Any]]:
        """A named bin has no `from` and `to`, as it has no place on a number line."""
        return [
            {"label": self.measure.label_of(low), "values": [low, high]}
            if low in self.measure.named
            else {
                "label": f"{low:,}" if low == high else msg("{low:,} to {high:,}", low=low, high=high),
                "values": [low, high],
                "from": low,
                "to": high,
            }
            for low, high in self.spans
        ]


def _spans(possible: range, sizes: list[int], most: int) -> list[tuple[int, int]]:
    if len(possible) <= min(most, _SHOWN_WHOLE):
        return [(size, size) for size in possible]
    low, high = (min(sizes), max(sizes)) if sizes else (max(0, possible[0]),) * 2
    if possible[0] >= 0:
        # The axis keeps its origin, so that it does not jump about as trials arrive.
        low = possible[0]
    least_span = 99 if possible == range(1, LONGEST_GAME + 1) else 9
    high = min(max(high, low + least_span), possible[-1])
    width = next(width for width in _WIDTHS if (high - low) // width < most)
    # Lengths start at 1, so their bins end on round numbers: 1 to 50, 51 to 100.
    first = low - (low - (possible[0] == 1)) % width
    return [(start, start + width - 1) for start in range(first, high + 1, width)]
