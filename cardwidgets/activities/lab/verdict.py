"""Judging one sample against many from another deck."""

from collections.abc import Sequence
from typing import NamedTuple

from cardengine.text import Text, msg
from cardwidgets.activities.lab.run import Run
from cardwidgets.activities.lab.stats import percent


class Judgement(NamedTuple):
    sample: int
    others: Run
    centre: float
    """Their median, which is steadier than their mean, so the far side's bar does not flicker in and out."""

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
        return msg(
            "A's sample gave {sample}. Of B's {of:,} samples, {hits:,} ({share}) were at least that far "
            "from their median, on either side.",
            sample=self.sample,
            hits=hits,
            of=of,
            share=percent(hits / of),
        )


def judgement(runs: Sequence[Run]) -> Judgement | None:
    """When the first of two experiments is a single sample of a size, and both have been run."""
    if len(runs) != 2 or runs[0].experiment.limit != 1 or not all(run.sizes() for run in runs):
        return None
    return Judgement(runs[0].dots[0].value, runs[1], runs[1].median or 0)
