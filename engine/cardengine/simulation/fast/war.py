"""Classic War. Both seats turn up cards in step, so their two rings share one head."""

from typing import NamedTuple

from cardengine.simulation.fast.common import (
    ALL_CARDS,
    LATER_COINS,
    MASK,
    NO_COINS,
    PICKUP_STREAM,
    RING,
    SHUFFLED,
    TABLE_SIZE,
    UNFINISHED,
    WARS,
    Outcome,
    Rings,
    RuleCodes,
    judge_short,
    new_coins,
    pick_up,
    second_seat_leads,
    stream_start,
)


class Checkpoint(NamedTuple):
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


def at_the_deal(rules: RuleCodes) -> Checkpoint:
    return Checkpoint(0, rules.first_size, 0, 0, 0, 0, UNFINISHED)


def outcome(at: Checkpoint) -> Outcome:
    return Outcome(at.winner, at.reason, at.battles, at.wars)


def play_shuffled(table: Rings, seed: int, rules: RuleCodes) -> Outcome:
    """Play out the game that has been dealt on the table, with the shuffled pickup."""
    state = stream_start(seed, PICKUP_STREAM, 0)
    return outcome(play_on(table, at_the_deal(rules), rules, SHUFFLED, state, rules.battle_limit, table))


def play_on(
    table: Rings, at: Checkpoint, rules: RuleCodes, pickup: int, state: int, until: int, watched: Rings
) -> Checkpoint:
    """Play until the game ends or `until` battles are done.

    Unless the pickup is shuffled, stop too at any later position whose hash has an entry in `watched`.
    """
    head, size, battles, wars, first_wars, winner, reason = at
    total, coins, shuffled = rules.total, NO_COINS, pickup == SHUFFLED
    swap_if_first = 1 if second_seat_leads(pickup, False) else 0
    swap_if_second = 1 if second_seat_leads(pickup, True) else 0
    while 0 < size < total and battles < until:
        first, second = table[head & MASK], table[RING + (head & MASK)]
        if not shuffled and watched[position_hash(size, first, second, wars, rules)] and battles > at.battles:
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
        kept = total - size - second_laid if taker else size - first_laid
        size += -first_laid if taker else second_laid
        first_wars += 1 - taker
        if max(first_wars, wars - first_wars) == rules.wars_to_win:
            reason = WARS
            break
        laid = (0, head, first_laid, second_laid)
        # A seat that laid fewer cards than the other has none left, so it can skip ahead to the shared head.
        head += max(first_laid, second_laid)
        state, coins = pick_up(table, laid, taker, head + kept, pickup, state, coins)
        winner = 0
    if not 0 < size < total:
        winner, reason = 1 if size else 2, ALL_CARDS
    return Checkpoint(head, size, battles, wars, first_wars, winner, reason)


def _fight(table: Rings, head: int, size: int, rules: RuleCodes) -> tuple[int, int, int, int]:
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


def position_hash(size: int, first: int, second: int, wars: int, rules: RuleCodes) -> int:
    """A cheap part of a position: only where two hashes agree need the piles be compared."""
    counted_wars = wars if rules.wars_to_win > 0 else 0
    return (size + counted_wars << 8 | first << 4 | second) & TABLE_SIZE - 1
