"""A difference in words, and the chart of the differences that shuffled labels give."""

from collections import Counter
from math import ceil, floor
from typing import Any, TypedDict

from cardengine.formatting import percent
from cardengine.text import Text, msg, plural
from cardwidgets.activities.lab import wording
from cardwidgets.activities.lab.difference import Difference, LabelShuffles
from cardwidgets.activities.lab.run import Run
from cardwidgets.activities.lab.stats import MEAN_INTERVAL_FROM

_MOST_DOTS = 100
_BINS = 30


class DifferenceView(TypedDict):
    name: Text
    value: str | None
    interval: Text | None
    sentence: Text


def _name(first: Run, second: Run, letter: str) -> Text:
    if first.experiment.followed:
        return msg("{letter} minus A, in percentage points", letter=letter)
    name = msg("{letter} minus A", letter=letter)
    return wording.of_those_ended(name, [first, second])


def difference_view(first: Run, second: Run, letter: str, gap: Difference | None) -> DifferenceView:
    name = _name(first, second, letter)
    if gap is None:
        least = 1 if first.experiment.followed else MEAN_INTERVAL_FROM
        sentence = plural(
            "To compare them, each needs {n} trial.", "To compare them, each needs {n} trials.", least
        )
        return {"name": name, "value": None, "interval": None, "sentence": sentence}
    interval = msg("95% interval: {low} to {high}", low=gap.written(gap.low), high=gap.written(gap.high))
    return {"name": name, "value": gap.written(gap.estimate), "interval": interval, "sentence": gap.sentence}


def shuffles_chart(shuffles: LabelShuffles, letter: str, gap: Difference) -> dict[str, Any]:
    gaps = list(map(shuffles.difference, shuffles.totals))
    reach = max(abs(each) for each in (*gaps, gap.estimate, gap.high - gap.low))
    # A whole number of steps in every bin keeps the bars from alternating tall and short.
    width = shuffles.step * max(1, ceil(2 * reach / _BINS / shuffles.step))

    def place_of(value: float) -> int:
        return floor(value / width + 0.5 + 1e-9)

    places = range(-place_of(reach) - 1, place_of(reach) + 2)
    scale = 100 if gap.of_shares else 1
    hits = Counter(
        place_of(each) for each, total in zip(gaps, shuffles.totals, strict=True) if shuffles.as_big(total)
    )
    real = msg("Yours: {value}", value=gap.written(gap.estimate))
    title = msg("The differences that luck alone gives")
    series: dict[str, Any] = {"label": title, "markers": [{"value": gap.estimate * scale, "label": real}]}
    chart: dict[str, Any]
    if len(gaps) <= _MOST_DOTS:
        series["dots"] = [
            {
                "bin": place_of(each) - places[0],
                "label": msg("Shuffle {number}: {value}", number=number, value=gap.written(each)),
            }
            for number, each in enumerate(gaps, start=1)
        ]
        chart = {"kind": "dots", "y": msg("Number of shuffles")}
    else:
        counts = Counter(map(place_of, gaps))
        series |= {"counts": [counts[place] for place in places], "total": len(gaps)}
        series["hits"] = [hits[place] for place in places]
        chart = {"kind": "bars", "y": msg("Share of shuffles"), "lit": msg("At least as far out")}
    how = msg("Each shuffle mixes all the trials, and deals them out again as A and {letter}.", letter=letter)
    found = msg(
        "Shuffles with a difference as big as yours, either way: {hits:,} of {of:,} ({share}).",
        hits=hits.total(),
        of=len(gaps),
        share=percent(hits.total() / (len(gaps) or 1)),
    )
    return chart | {
        "title": title,
        "summary": found,
        "note": wording.sentences([how, found]),
        "x": _name(*shuffles.runs, letter),
        "unit": width * scale,
        "bins": [
            {"label": msg("About {value}", value=gap.written(place * width)), "from": place, "to": place}
            for place in places
        ],
        "series": [series],
    }
