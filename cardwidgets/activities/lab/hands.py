"""Facts about how many cards of each rank a hand has. One definition serves trials and exact counts alike."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cardengine.cards import RANK_NAMES
from cardwidgets.activities.lab.columns import Quantity, larger

_LOWEST, _ACE = min(RANK_NAMES), max(RANK_NAMES)


class RankFold(NamedTuple):
    """A number built up rank by rank, from two to ace: `step(state, rank, cards of that rank)`."""

    step: Callable[[Any, int, Quantity], Any]
    start: Any = 0
    """Zero, or a tuple of zeros."""
    end: Callable[[Any], Quantity] = lambda state: state

    def over(self, counts: list[Quantity]) -> Quantity:
        """`counts` has the number of cards of each rank, by its rank."""
        # Starting from a count's own type keeps an array's entries small, and so quick.
        zero = counts[_LOWEST] * 0
        state = (zero,) * len(self.start) if isinstance(self.start, tuple) else zero
        for rank in RANK_NAMES:
            state = self.step(state, rank, counts[rank])
        return self.end(state)


def _run_step(
    state: tuple[Quantity, Quantity, Quantity], rank: int, count: Quantity
) -> tuple[Quantity, Quantity, Quantity]:
    """The longest run, the run that ends here, and whether a longest one starts at the two."""
    longest, current, from_two = state
    held = count > 0
    current = (current + 1) * held
    if rank == _ACE:
        return larger(current, longest + (held & (from_two | (longest == 0)))), 0, 0
    from_two = (current == rank - _LOWEST + 1) | (from_two & (current <= longest))
    return larger(longest, current), current, from_two


MATCHES = RankFold(lambda matches, rank, count: matches + (count >> 1))
PAIRS = RankFold(lambda pairs, rank, count: pairs + (count == 2))
TRIPLES = RankFold(lambda triples, rank, count: triples + (count == 3))
SAME_RANK = RankFold(lambda most, rank, count: larger(count, most))
RUN = RankFold(_run_step, (0, 0, 0), lambda state: state[0])
