"""The outcome of every game in a stretch of a run."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import compress, count, repeat
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from cardengine.errors import CardError
from cardengine.simulation.columns import Columns, column_types, extend, games_in, new_columns
from cardengine.simulation.kernels.common import ENDLESS, SEED_LIMIT, UNFINISHED
from cardengine.text import msg

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from cardengine.simulation.plan import Plan

Array: TypeAlias = "NDArray[Any]"

REASONS = ("all_cards", "wars", "short", "draw", "endless", "unfinished")
"""What each number in the `reason` column stands for."""

_IS_FINISHED = bytes(reason < ENDLESS for reason in range(256))


class Results:
    """Games `start`, `start + 1`, ... of a plan, none left out.

    `columns` holds standard arrays. The properties give the same memory as numpy arrays.
    """

    def __init__(self, plan: "Plan", start: int, columns: Columns, seconds: float) -> None:
        self.plan = plan
        self.start = start
        self.columns = columns
        self.seconds = seconds

    @classmethod
    def joined(cls, parts: Iterable["Results"]) -> Self:
        """Consecutive stretches of one run as one."""
        whole = None
        for part in parts:
            plan = part.plan
            if whole is None:
                whole = cls(plan, part.start, new_columns(column_types(plan.game, plan.players)), 0.0)
            if plan != whole.plan or part.start != whole.start + len(whole):
                raise CardError(msg("Only consecutive parts of one run can be joined."))
            extend(whole.columns, part.columns)
            whole.seconds += part.seconds
        if whole is None:
            raise CardError(msg("There are no results to join."))
        return whole

    @property
    def winner(self) -> Array:
        """The winning seat, or 0 for none or for a shared win."""
        return self._array("winner")

    @property
    def reason(self) -> Array:
        """How each game ended, as a place in REASONS."""
        return self._array("reason")

    @property
    def battles(self) -> Array:
        """Each game's battles: an endless game's up to its first repeat. See `finished`."""
        return self._array("battles")

    @property
    def wars(self) -> Array:
        return self._array("wars")

    @property
    def aces(self) -> Array:
        """The aces dealt to seat 1."""
        return self._array("aces")

    @property
    def strength(self) -> Array:
        """The sum of the ranks dealt to seat 1, from 2 for a two to 14 for an ace."""
        return self._array("strength")

    @property
    def moves(self) -> Array:
        """The moves in each game of Split."""
        return self._array("moves")

    @property
    def scores(self) -> Array:
        """Split's final scores: a row for each game and a column for each seat."""
        import numpy as np

        return np.column_stack([self._array(name) for name in self._score_names])

    @property
    def finished(self) -> Array:
        """Whether each game was won or drawn, and so was neither endless nor unfinished."""
        import numpy as np

        return self.reason < ENDLESS if "reason" in self.columns else np.ones(len(self), bool)

    @property
    def seeds(self) -> Array:
        """Each game's own seed."""
        import numpy as np

        return (np.arange(len(self), dtype=np.int64) + self.plan.seed_of(self.start)) % SEED_LIMIT

    def summary(self) -> dict[str, Any]:
        """The totals, as `cardwidgets simulate --json` prints them."""
        winners = bytes(self.columns["winner"])
        reasons = bytes(self.columns.get("reason", b""))
        endless, unfinished = reasons.count(ENDLESS), reasons.count(UNFINISHED)
        summary: dict[str, Any] = {
            "games": len(self),
            "wins": [winners.count(seat + 1) for seat in range(self.plan.players)],
            "draws": winners.count(0) - endless - unfinished,
            "endless": endless,
            "unfinished": unfinished,
        }
        if self.plan.game == "split":
            summary["scores"] = [_described(self.columns[name]) for name in self._score_names]
        else:
            finished = reasons.translate(_IS_FINISHED)
            summary |= {
                name: _described(compress(self.columns[name], finished)) for name in ("battles", "wars")
            }
        return {**summary, "seconds": self.seconds, "seed": self.plan.seed}

    def csv_lines(self) -> Iterator[str]:
        """A header and a row for each game. The byte order mark tells Excel that the text is UTF-8."""
        first_seed = self.plan.seed_of(self.start)
        # Every game's file has the same first five columns, even where it has nothing to put in two of them.
        cells: dict[str, Iterable[object]] = {
            "game": count(self.start),
            "seed": (seed % SEED_LIMIT for seed in count(first_seed)),
            "winner": (),
            "battles": repeat(""),
            "wars": repeat(""),
            **self.columns,
        }
        cells["winner"] = (seat or "" for seat in self.columns["winner"])
        if "reason" in cells:
            cells["reason"] = map(REASONS.__getitem__, self.columns["reason"])
        yield "\ufeff" + ",".join(cells) + "\r\n"
        yield from map((",".join(["{}"] * len(cells)) + "\r\n").format, *cells.values())

    def to_csv(self, path: str | PathLike[str]) -> None:
        try:
            with Path(path).open("w", encoding="utf-8", newline="") as file:
                file.writelines(self.csv_lines())
        except OSError as error:
            raise unwritable(path, error) from None

    def __len__(self) -> int:
        return games_in(self.columns)

    def __repr__(self) -> str:
        return f"<Results {self.plan.game} games={len(self)} seed={self.plan.seed}>"

    @property
    def _score_names(self) -> list[str]:
        return [f"score_{seat + 1}" for seat in range(self.plan.players)]

    def _array(self, name: str) -> Array:
        import numpy as np

        if name not in self.columns:
            raise AttributeError(
                f"Results of {self.plan.game} have no {name}, only {', '.join(self.columns)}."
            )
        return np.asarray(self.columns[name])


def unwritable(path: str | PathLike[str], error: OSError) -> CardError:
    return CardError(
        msg("{path}: The file cannot be written: {cause}.", path=str(path), cause=error.strerror)
    )


def _described(values: Iterable[int]) -> dict[str, float] | None:
    # Counting each value finds the median with no sorted copy of ten million of them.
    tally = sorted(Counter(values).items())
    games = sum(times for _, times in tally)
    if not games:
        return None
    total = sum(value * times for value, times in tally)
    middles, passed = [], 0
    for value, times in tally:
        middles += [value for place in ((games - 1) // 2, games // 2) if passed <= place < passed + times]
        passed += times
    return {"mean": total / games, "median": sum(middles) / 2, "max": tally[-1][0], "total": total}
