"""Calling one sample against many from another deck."""

from collections.abc import Sequence
from typing import NamedTuple

from cardengine.formatting import decimal, percent
from cardengine.text import Text, msg
from cardwidgets.activities.lab.exact import exact_value
from cardwidgets.activities.lab.run import Run


class Judgement(NamedTuple):
    sample: int
    others: Run
    centre: float
    """Their exact mean or, failing that, their median: the far side's bar must not flicker in and out."""

    def as_far(self, value: int) -> bool:
        """Whether a value is at least as far from the others' centre as the sample, on either side."""
        return abs(value - self.centre) >= abs(self.sample - self.centre)

    @property
    def counts(self) -> tuple[int, int]:
        sizes = self.others.sizes()
        return sum(count for value, count in sizes.items() if self.as_far(value)), sum(sizes.values())

    @property
    def sentence(self) -> Text:
        hits, of = self.counts
        values = {"sample": self.sample, "centre": decimal(self.centre), "of": of}
        if not hits:
            return msg(
                "A's sample gave {sample}. None of B's {of:,} samples was that far from {centre}, "
                "so it is rare, though not impossible.",
                **values,
            )
        return msg(
            "A's sample gave {sample}. Of B's {of:,} samples, {hits:,} ({share}) were at least that far "
            "from {centre}, on either side.",
            hits=hits,
            share=percent(hits / of),
            **values,
        )


def judgement(runs: Sequence[Run]) -> Judgement | None:
    """When the first of two experiments is a single sample of a size, and both have been run."""
    if len(runs) != 2 or runs[0].experiment.limit != 1 or not all(run.sizes() for run in runs):
        return None
    others = runs[1].experiment
    exact = None if others.mystery or others.followed else exact_value(others)
    return Judgement(runs[0].dots[0].value, runs[1], float(exact or runs[1].median or 0))
