"""Pictures and written figures for the probability lessons."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from cardengine import DECK, Card, Text, msg, parse_cards
from cardwidgets.activities import View
from cardwidgets.activities.lab import Experiment, exact_chances, share_interval
from cardwidgets.activities.lab.charts import EVEN_MATCH
from cardwidgets.activities.lab.stats import exact_text, percent
from cardwidgets.activities.lessons import Drawing


def counted(ways: int, of: int) -> Text:
    """Counts, fraction and percentage together: `3 of 51 = 1/17 ≈ 5.88%`."""
    exact = exact_text(Fraction(ways, of))
    if exact.startswith("≈"):
        return msg("{ways:,} of {of:,} {exact}", ways=ways, of=of, exact=exact)
    return msg("{ways:,} of {of:,} = {exact}", ways=ways, of=of, exact=exact)


def spread(
    caption: Text, out: str = "", lit: Callable[[Card], object] | None = None, copies: int = 1
) -> Drawing:
    """A whole deck face up, a column to a rank, with gaps for the cards that are `out`."""

    def view() -> View:
        gone = Counter(parse_cards(out))
        places = [
            {"card": card, "out": copy < gone[card], "lit": copy >= gone[card] and bool(lit and lit(card))}
            for card in DECK
            for copy in range(copies)
        ]
        return {"caption": caption, "places": places, "rows": 4 * copies}

    return Drawing("course/spread.js", view)


def two_way(
    title: Text, down: Text, across: Text, columns: Sequence[Text], rows: Mapping[Text, Sequence[int]]
) -> Drawing:
    """A table of counts, with its totals."""

    def view() -> View:
        totals = [sum(column) for column in zip(*rows.values(), strict=True)]
        lines = [
            {
                "label": label,
                "cells": [{"count": count, "share": None, "exact": None} for count in counts],
                "total": sum(counts),
            }
            for label, counts in [*rows.items(), (msg("All"), totals)]
        ]
        table = {"caption": None, "across": across, "down": down, "columns": columns, "rows": lines}
        return {"kind": "table", "title": title, "summary": title, "tables": [table]}

    return Drawing("course/figure.js", view)


def sequences(title: Text, across: Text, length: int, lit: Text, is_lit: Callable[[int], bool]) -> Drawing:
    """Every run of `length` even chances, sorted by how many of them came off."""

    def view() -> View:
        ways = even_ways(length)
        series = {
            "label": title,
            "counts": ways,
            "total": sum(ways),
            "hits": [count * is_lit(hits) for hits, count in enumerate(ways)],
        }
        bins = [{"label": str(hits), "from": hits, "to": hits} for hits in range(length + 1)]
        chart = {"kind": "bars", "title": title, "summary": title, "x": across, "bins": bins}
        return chart | {"y": msg("Chance"), "series": [series], "lit": lit}

    return Drawing("course/figure.js", view)


def colours(draws: int, **settings: object) -> Experiment:
    """Red cards among draws that are each put back: with a fair deck, a run of even chances."""
    usual = Experiment("draw", draws=draws, replace=True, target="red", measure="count")
    return usual.changed(**settings)


def even_ways(length: int) -> list[int]:
    """Of all the runs of `length` even chances, how many have 0, 1, 2 and so on come off."""
    return [int(chance * 2**length) for chance in (exact_chances(colours(length)) or {}).values()]


def intervals(title: Text, records: Mapping[Text, tuple[int, int]]) -> Drawing:
    """Each record of wins and games with its 95% interval, against the 50% of an even match."""

    def row(label: Text, wins: int, games: int) -> View:
        low, high = share_interval(wins, games)
        text = msg("{value} ({hits:,} of {of:,})", value=percent(wins / games), hits=wins, of=games)
        # Among many, one that misses 50% is picked out.
        series = int(len(records) > 10 and not low <= 0.5 <= high)
        return {
            "label": label,
            "series": series,
            "text": text,
            "value": wins / games,
            "low": low,
            "high": high,
        }

    def view() -> View:
        rows = [row(label, *record) for label, record in records.items()]
        chart = {"kind": "intervals", "title": title, "summary": title, "percent": True}
        return chart | {"x": msg("Chance of winning"), "rows": rows, "reference": EVEN_MATCH}

    return Drawing("course/figure.js", view)
