"""Classic War. Both seats turn up cards in step, so their two rings share one head."""

from collections.abc import Sequence
from typing import NamedTuple

from cardengine.simulation.kernels.common import (
    ALL_CARDS,
    ENDLESS,
    LATER_COINS,
    MASK,
    NO_COINS,
    PICKUP_STREAM,
    RING,
    SHUFFLED,
    UNFINISHED,
    WARS,
    Outcome,
    Rules,
    Table,
    judge_short,
    new_coins,
    pick_up,
    second_seat_leads,
    stream_start,
    unsigned,
)

TABLES = 5
"""The game, and the copies that finding a loop needs."""
_FIRST_MARK = 128
_NOTHING = -1


class Position(NamedTuple):
    """A game between battles, apart from its cards. `reason` is UNFINISHED while it goes on."""

    head: int
    size: int
    """The cards that seat 1 holds."""
    battles: int
    wars: int
    first_wars: int
    """The wars that seat 1 has won."""
    winner: int
    reason: int


def play_war(tables: Sequence[Table], seed: int, rules: Rules) -> Outcome:
    """Play out the game that has been dealt on the first table."""
    start = Position(0, rules.first_size, 0, 0, 0, 0, UNFINISHED)
    if rules.pickup != SHUFFLED:
        return _play_watching_for_loop(tables, start, rules)
    state = stream_start(seed, PICKUP_STREAM, 0)
    return _outcome(_play_on(tables[0], start, rules, SHUFFLED, state, rules.battle_limit, _NOTHING))


def _outcome(at: Position) -> Outcome:
    return Outcome(at.winner, at.reason, at.battles, at.wars)


def _play_on(
    table: Table, at: Position, rules: Rules, pickup: int, state: int, until: int, watched: int
) -> Position:
    """Play until the game ends, `until` battles are done, or a later position gives the `watched` glance."""
    head, size, battles, wars, first_wars, winner, reason = at
    total, coins, shuffled = rules.total, NO_COINS, pickup == SHUFFLED
    swap_if_first = 1 if second_seat_leads(pickup, False) else 0
    swap_if_second = 1 if second_seat_leads(pickup, True) else 0
    while 0 < size < total and battles < until:
        first, second = table[head & MASK], table[RING + (head & MASK)]
        if not shuffled and _glance(size, first, second) == watched and battles > at.battles:
            break
        battles += 1
        if first != second:
            if shuffled:
                if coins == NO_COINS:
                    state, coins = new_coins(state)
                swap = coins & 1
                coins = coins >> 1 & LATER_COINS
            else:
                swap = swap_if_first if first > second else swap_if_second
            # No processor can guess who wins, so nothing branches on it: the pair is written under both
            # piles, and only the winner's grows to hold it.
            change = (first ^ second) & -swap
            first_tail, second_tail = head + size, head + total - size
            table[first_tail & MASK] = table[RING + (second_tail & MASK)] = first ^ change
            table[first_tail + 1 & MASK] = table[RING + (second_tail + 1 & MASK)] = second ^ change
            size += 2 * (first > second) - 1
            head += 1
            continue
        wars += 1
        winner, reason, first_laid, second_laid = _fight(table, head, size, rules)
        if reason != UNFINISHED:
            break
        taker = winner - 1
        next_head = head + max(first_laid, second_laid)
        kept = total - size - second_laid if taker else size - first_laid
        laid = (0, head, first_laid, second_laid)
        state, coins = pick_up(table, laid, taker, next_head + kept, pickup, state, coins)
        size += -first_laid if taker else second_laid
        head = next_head
        first_wars += 1 - taker
        if (wars - first_wars if taker else first_wars) == rules.wars_to_win:
            reason = WARS
            break
        winner = 0
    if not 0 < size < total:
        winner, reason = 1 if size else 2, ALL_CARDS
    return Position(head, size, battles, wars, first_wars, winner, reason)


def _fight(table: Table, head: int, size: int, rules: Rules) -> tuple[int, int, int, int]:
    """A war's winner, the reason if it ended the game, and the cards that each seat laid."""
    second_size = rules.total - size
    first_laid = second_laid = 1
    owed = rules.down_cards
    while True:
        first_left, second_left = size - first_laid, second_size - second_laid
        winner, reason = judge_short(
            rules.short, first_left <= owed, second_left <= owed, first_left, second_left
        )
        if reason != UNFINISHED:
            return winner, reason, first_laid, second_laid
        first_laid += min(owed + 1, first_left)
        second_laid += min(owed + 1, second_left)
        first = table[head + first_laid - 1 & MASK]
        second = table[RING + (head + second_laid - 1 & MASK)]
        if first != second:
            return 1 + (first < second), UNFINISHED, first_laid, second_laid
        owed = rules.down_again


def _glance(size: int, first: int, second: int) -> int:
    """A cheap part of a position: only where two glances agree need the piles be compared."""
    return size << 8 | first << 4 | second


def _play_in_order(table: Table, at: Position, rules: Rules, until: int, watched: int) -> Position:
    # The `max` tells the compiler that this copy of the loop never shuffles.
    return _play_on(table, at, rules, max(rules.pickup, SHUFFLED + 1), unsigned(0), until, watched)


def _play_watching_for_loop(tables: Sequence[Table], start: Position, rules: Rules) -> Outcome:
    """Brent's method: mark a position at doubling intervals, and watch for the game to come back to it."""
    table, marked, dealt, limit = tables[0], tables[1], tables[2], rules.battle_limit
    _copy(table, dealt, start, rules)
    at = _play_in_order(table, start, rules, min(_FIRST_MARK, limit), _NOTHING)
    while at.reason == UNFINISHED:
        mark = at
        _copy(table, marked, mark, rules)
        glance = _glance(at.size, table[at.head & MASK], table[RING + (at.head & MASK)])
        # A game that repeated itself within the limit is in its loop at the limit, and the loop is no longer
        # than the limit. So one last watch from there tells endless from unfinished, as the engine would.
        last = mark.battles == limit
        until = 2 * limit if last else min(2 * mark.battles, limit)
        while at.reason == UNFINISHED and at.battles < until:
            at = _play_in_order(table, at, rules, until, glance)
            if _same(table, at, marked, mark, rules):
                at = _first_repeat(tables, start, mark.battles, at.battles - mark.battles, rules)
                if at.battles <= limit:
                    return Outcome(0, ENDLESS, at.battles, at.wars)
                return _outcome(mark)
        if last:
            return _outcome(mark)
    return _outcome(at)


def _first_repeat(
    tables: Sequence[Table], start: Position, inside: int, length: int, rules: Rules
) -> Position:
    """Where the engine stops an endless game, given its loop's length and a battle that is inside the loop.

    Two copies a loop apart differ until the loop begins and agree ever after, so halving finds the place.
    """
    behind, ahead, trial_behind, trial_ahead = tables[2], tables[0], tables[3], tables[4]
    _copy(behind, ahead, start, rules)
    early, late = start, _play_in_order(ahead, start, rules, length, _NOTHING)
    if _same(behind, early, ahead, late, rules):
        return late
    while inside - early.battles > 1:
        middle = (early.battles + inside) // 2
        _copy(behind, trial_behind, early, rules)
        _copy(ahead, trial_ahead, late, rules)
        trial_early = _play_in_order(trial_behind, early, rules, middle, _NOTHING)
        trial_late = _play_in_order(trial_ahead, late, rules, middle + length, _NOTHING)
        if _same(trial_behind, trial_early, trial_ahead, trial_late, rules):
            inside = middle
        else:
            early, late = trial_early, trial_late
            behind, trial_behind = trial_behind, behind
            ahead, trial_ahead = trial_ahead, ahead
    return _play_in_order(ahead, late, rules, late.battles + 1, _NOTHING)


def _copy(source: Table, target: Table, at: Position, rules: Rules) -> None:
    for place in range(at.head, at.head + at.size):
        target[place & MASK] = source[place & MASK]
    for place in range(at.head, at.head + rules.total - at.size):
        target[RING + (place & MASK)] = source[RING + (place & MASK)]


def _same(table: Table, at: Position, other_table: Table, other: Position, rules: Rules) -> bool:
    if (
        at.reason != other.reason
        or at.size != other.size
        or (rules.wars_to_win > 0 and at.wars != other.wars)
    ):
        return False
    for card in range(rules.total):
        ring, depth = (0, card) if card < at.size else (RING, card - at.size)
        if table[ring + (at.head + depth & MASK)] != other_table[ring + (other.head + depth & MASK)]:
            return False
    return True
