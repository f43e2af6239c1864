"""Arneson's War between two strategies. Rings 0 and 1 are the piles; rings 2 and 3 hold the cards laid."""

from collections.abc import Sequence

from cardengine.simulation.fast.common import (
    ALL_CARDS,
    BOT_STREAM,
    MASK,
    NO_COINS,
    PICKUP_STREAM,
    RING,
    UNFINISHED,
    WARS,
    Outcome,
    Rings,
    RuleCodes,
    below,
    judge_short,
    pick_up,
    stream_start,
)

LOWEST, MIDDLE, HIGHEST, RANDOM = range(4)
PICK_CODES = {"lowest": LOWEST, "middle": MIDDLE, "highest": HIGHEST, "random": RANDOM}
SITUATIONS = ("battle_behind", "battle_level", "battle_ahead", "war_behind", "war_level", "war_ahead")
"""The order of each seat's six entries in `picks`."""

_EMPTY = 63
_LAID = 2

Holding = tuple[int, int, int, int, int]
"""The head and tail of a pile, and a hand from low to high, in which _EMPTY sorts last."""


def play_arneson(table: Rings, seed: int, rules: RuleCodes, picks: Sequence[int]) -> Outcome:
    """Play out the game that has been dealt on the table."""
    first = _refill(table, 0, (0, rules.first_size, _EMPTY, _EMPTY, _EMPTY))
    second = _refill(table, 1, (0, rules.total - rules.first_size, _EMPTY, _EMPTY, _EMPTY))
    first_count, second_count = rules.first_size, rules.total - rules.first_size
    state, coins = stream_start(seed, PICKUP_STREAM, 0), NO_COINS
    battles = wars = first_wars = moves = ties = first_laid = second_laid = first_card = second_card = 0
    while ties or battles < rules.battle_limit:
        lead = (first_count > second_count) - (first_count < second_count)
        situation = 4 if ties else 1
        if first_count:
            first, first_card = _play_card(table, 0, first, picks[situation + lead], seed, moves)
            table[_LAID * RING + (first_laid & MASK)] = first_card
            first_laid, first_count, moves = first_laid + 1, first_count - 1, moves + 1
        if second_count:
            second, second_card = _play_card(table, 1, second, picks[6 + situation - lead], seed, moves)
            table[(_LAID + 1) * RING + (second_laid & MASK)] = second_card
            second_laid, second_count, moves = second_laid + 1, second_count - 1, moves + 1
        battles += ties == 0
        if first_card >> 2 == second_card >> 2:
            wars += ties == 0
            owed = rules.down_again if ties else rules.down_cards
            ties += 1
            first_short = first[1] - first[0] < owed or first_count == 0
            second_short = second[1] - second[0] < owed or second_count == 0
            winner, reason = judge_short(rules.short, first_short, second_short, first_count, second_count)
            if reason != UNFINISHED:
                return Outcome(winner, reason, battles, wars)
            first, down = _lay_down(table, 0, first, first_laid, owed)
            first_laid, first_count = first_laid + down, first_count - down
            second, down = _lay_down(table, 1, second, second_laid, owed)
            second_laid, second_count = second_laid + down, second_count - down
            continue
        taker = 1 if first_card < second_card else 0
        if ties:
            laid = (_LAID, 1, first_laid - 1, second_laid - 1)
            state, coins = pick_up(
                table, laid, taker, second[1] if taker else first[1], rules.pickup, state, coins
            )
            won = first_laid + second_laid - 2
            first, second = _lengthened(first, won * (1 - taker)), _lengthened(second, won * taker)
            first_count, second_count = first_count + won * (1 - taker), second_count + won * taker
            first_wars += 1 - taker
            if (wars - first_wars if taker else first_wars) == rules.wars_to_win:
                return Outcome(1 + taker, WARS, battles, wars)
            taker = 1 - taker
        # The opening pair goes to the winner of a plain battle, and to the loser of a war.
        tail = second[1] if taker else first[1]
        state, coins = pick_up(table, (_LAID, 0, 1, 1), taker, tail, rules.pickup, state, coins)
        first = _refill(table, 0, _lengthened(first, 2 - 2 * taker))
        second = _refill(table, 1, _lengthened(second, 2 * taker))
        first_count, second_count = first_count + 2 - 2 * taker, second_count + 2 * taker
        if first_count == 0 or second_count == 0:
            return Outcome(1 + taker, ALL_CARDS, battles, wars)
        ties = first_laid = second_laid = 0
    return Outcome(0, UNFINISHED, battles, wars)


def _play_card(
    table: Rings, seat: int, side: Holding, pick: int, seed: int, move: int
) -> tuple[Holding, int]:
    """The side after it has played and drawn, and the card played."""
    head, tail, low, middle, high = side
    if pick == RANDOM:
        # Twins in a staged deal are one move, so the choice is among the distinct cards.
        distinct = 1 + (low < middle < _EMPTY) + (middle < high < _EMPTY)
        _, place = below(stream_start(seed, BOT_STREAM, move), distinct)
        place += (place == 1) & (low == middle)
    elif pick == HIGHEST:
        place = 2 - (high == _EMPTY) - (middle == _EMPTY)
    else:
        place = 1 if pick == MIDDLE and high != _EMPTY else 0
    card = high if place == 2 else middle if place == 1 else low
    kept = (head, tail, middle if place == 0 else low, middle if place == 2 else high, _EMPTY)
    return _refill(table, seat, kept), card


def _refill(table: Rings, seat: int, side: Holding) -> Holding:
    head, tail, low, middle, high = side
    while high == _EMPTY and head < tail:
        card = table[seat * RING + (head & MASK)]
        head += 1
        low, middle, high = min(low, card), max(low, min(middle, card)), max(middle, card)
    return head, tail, low, middle, high


def _lay_down(table: Rings, seat: int, side: Holding, laid: int, owed: int) -> tuple[Holding, int]:
    head, tail, low, middle, high = side
    count = min(owed, tail - head)
    for place in range(count):
        table[(_LAID + seat) * RING + (laid + place & MASK)] = table[seat * RING + (head + place & MASK)]
    return (head + count, tail, low, middle, high), count


def _lengthened(side: Holding, count: int) -> Holding:
    head, tail, low, middle, high = side
    return head, tail + count, low, middle, high
