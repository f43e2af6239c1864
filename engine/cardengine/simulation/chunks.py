"""Playing a stretch of a run in the quickest way to hand. Every way gives the same results."""

import sys
from collections.abc import Callable
from functools import cache, partial
from time import perf_counter
from typing import TYPE_CHECKING, Any

from cardengine.bots import Strategy
from cardengine.deals import shuffled_war_deal
from cardengine.simulation import backend
from cardengine.simulation.columns import DUEL_TYPES, Columns, column_types, extend, games_in, new_columns
from cardengine.simulation.kernels import batch, common
from cardengine.simulation.kernels.arneson import PICK_CODES, SITUATIONS
from cardengine.simulation.kernels.loops import NOTES, TABLES
from cardengine.simulation.results import REASONS
from cardengine.split.game import Split

if TYPE_CHECKING:
    from cardengine.simulation.plan import Plan

Player = Callable[["Plan", int, int, float | None], Columns]
"""Plays one game or a few, given the plan, the first game, the most wanted and the seconds left."""

_FEW_GAMES = 100
"""Plain Python plays this much classic War long before numba could be imported."""
_COMPILED_MODULE = "cardengine.simulation.kernels.compiled"
# The most games and battles in one call of a kernel, which nothing can interrupt: a few milliseconds' worth.
_COMPILED_CALL = (8192, 1_000_000)
_PLAIN_CALL = (256, 10_000)


def precompile() -> None:
    """Compile every kernel and cache it on disk, so that nobody's first simulation waits for that."""
    from cardengine.simulation.kernels import compiled

    for game in batch.KERNELS:
        compiled.kernel_for(game)


def has_kernel(plan: "Plan") -> bool:
    return plan.game in batch.KERNELS and all(isinstance(bot, Strategy) for bot in plan.bots)


def is_fast(plan: "Plan") -> bool:
    return has_kernel(plan) and (backend.is_set() or _has_numba())


def player_for(plan: "Plan", count: int) -> Player:
    """The way to play `count` games, with any compiling already done."""
    if not has_kernel(plan):
        return play_on_engine
    if backend.is_set():
        return _play_shared
    if count <= _FEW_GAMES and plan.game == "war" and not plan.deals and _COMPILED_MODULE not in sys.modules:
        return play_plain
    return kernel_player(plan)


def kernel_player(plan: "Plan") -> Player:
    """This process's own kernel: compiled if it can be."""
    if not _has_numba():
        return play_plain
    from cardengine.simulation.kernels import compiled

    compiled.kernel_for(plan.game)
    return play_compiled


def play_chunk(plan: "Plan", play: Player, start: int, count: int, seconds: float | None) -> Columns:
    columns = new_columns(column_types(plan.game, plan.players))
    began, left = perf_counter(), seconds
    while (done := games_in(columns)) < count:
        extend(columns, play(plan, start + done, count - done, left))
        if seconds is not None and (left := seconds - (perf_counter() - began)) <= 0:
            break
    return columns


def play_on_engine(plan: "Plan", start: int, count: int, seconds: float | None) -> Columns:
    game = plan.played_game(start)
    winner = game.winners[0] if len(game.winners) == 1 else 0
    if isinstance(game, Split):
        row = [winner, game.move_count, *game.scores]
    else:
        deal = plan.deals[0] if plan.deals else shuffled_war_deal(game.seed)
        ranks = [card.rank for card in deal["piles"][0]]
        reason = REASONS.index(game.reason or "unfinished")
        row = [winner, reason, game.battles, game.wars, ranks.count(14), sum(ranks)]
    columns = new_columns(column_types(plan.game, plan.players))
    for column, value in zip(columns.values(), row, strict=True):
        column.append(value)
    return columns


def play_plain(plan: "Plan", start: int, count: int, seconds: float | None) -> Columns:
    # A list is quicker to play on; bytes are quicker to make, and most of the other tables are never used.
    tables = [[0] * common.TABLE_SIZE, *(bytearray(common.TABLE_SIZE) for _ in range(TABLES - 1))]
    return _call_kernel(
        partial(batch.KERNELS[plan.game], (tables, [0] * NOTES)), _PLAIN_CALL, plan, start, count
    )


def play_compiled(plan: "Plan", start: int, count: int, seconds: float | None) -> Columns:
    from cardengine.simulation.kernels import compiled

    return _call_kernel(partial(compiled.play, plan.game), _COMPILED_CALL, plan, start, count)


def _play_shared(plan: "Plan", start: int, count: int, seconds: float | None) -> Columns:
    try:
        return backend.ask(plan.as_dict(), start, count, seconds)
    except OSError:
        # A class carries on without its simulator, slowly: numba in every kernel would fill the memory.
        return play_plain(plan, start, count, seconds)


def _call_kernel(
    kernel: Callable[..., int], call: tuple[int, int], plan: "Plan", start: int, count: int
) -> Columns:
    most_games, budget = call
    games = batch.Batch(plan.seed_of(start), min(count, most_games), budget)
    piles = plan.deals[0]["piles"] if plan.deals else []
    staged = [card.order for pile in piles for card in pile]
    picks = [PICK_CODES[getattr(bot, situation)] for bot in plan.bots for situation in SITUATIONS]
    columns = new_columns(DUEL_TYPES, games.games)
    played = kernel(games, _kernel_rules(plan, piles), staged, picks, tuple(columns.values()))
    return {name: column[:played] for name, column in columns.items()}


def _kernel_rules(plan: "Plan", piles: list[Any]) -> common.Rules:
    rules = plan.rules
    return common.Rules(
        down_cards=rules["down_cards"],
        down_again=rules["down_cards"] if rules["repeat_tie"] == "full_war" else 0,
        wars_to_win=rules["wars_to_win"] or -1,
        pickup=common.PICKUPS[rules["pickup"]],
        short=common.SHORTS[rules["short"]],
        battle_limit=plan.battle_limit,
        first_size=len(piles[0]) if piles else common.DECK_SIZE // 2,
        total=sum(map(len, piles)) or common.DECK_SIZE,
    )


@cache
def _has_numba() -> bool:
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True
