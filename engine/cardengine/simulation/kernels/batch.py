"""Many games in a row, each written to its place in the columns."""

from collections.abc import Callable, MutableSequence, Sequence
from typing import NamedTuple

from cardengine.simulation.kernels.arneson import play_arneson
from cardengine.simulation.kernels.common import SEED_LIMIT, Outcome, Rules, Table, deal
from cardengine.simulation.kernels.war import play_war

Columns = Sequence[MutableSequence[int]]
"""Winner, reason, battles, wars, aces and strength."""

_COST_OF_A_DEAL = 20
"""In battles, so that a budget runs out however short the games are."""


class Batch(NamedTuple):
    first_seed: int
    games: int
    budget: int
    """Stop early, after the game in which this many battles have been played."""


def war_batch(
    tables: Sequence[Table], batch: Batch, rules: Rules, staged: Sequence[int], _: Sequence[int], out: Columns
) -> int:
    """Play games of classic War, and give the number played."""
    row = spent = 0
    while row < batch.games and spent < batch.budget:
        seed = (batch.first_seed + row) % SEED_LIMIT
        dealt = deal(tables[0], seed, staged, rules, 2)
        spent += _write(out, row, play_war(tables, seed, rules), dealt)
        row += 1
    return row


def arneson_batch(
    tables: Sequence[Table],
    batch: Batch,
    rules: Rules,
    staged: Sequence[int],
    picks: Sequence[int],
    out: Columns,
) -> int:
    """Play games of Arneson's War, and give the number played."""
    row = spent = 0
    while row < batch.games and spent < batch.budget:
        seed = (batch.first_seed + row) % SEED_LIMIT
        dealt = deal(tables[0], seed, staged, rules, 0)
        spent += 4 * _write(out, row, play_arneson(tables[0], seed, rules, picks), dealt)
        row += 1
    return row


def _write(out: Columns, row: int, outcome: Outcome, dealt: tuple[int, int]) -> int:
    out[0][row], out[1][row], out[2][row], out[3][row] = outcome
    out[4][row], out[5][row] = dealt
    return outcome.battles + _COST_OF_A_DEAL


KERNELS: dict[str, Callable[..., int]] = {"war": war_batch, "arneson": arneson_batch}
