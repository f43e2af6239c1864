"""Arneson's War between any bots. Rings 0 and 1 are the piles; rings 2 and 3 hold the cards laid."""

from collections.abc import Sequence
from typing import Any

from cardengine.simulation.fast.common import (
    ALL_CARDS,
    BOT_STREAM,
    MASK,
    NO_COINS,
    PICKUP_STREAM,
    RING,
    UNFINISHED,
    WARS,
    Notes,
    Outcome,
    Rings,
    RuleCodes,
    below,
    judge_short,
    pick_up,
    signed,
    stream_start,
    unsigned,
)

LOWEST, MIDDLE, HIGHEST, RANDOM, ASKED = range(5)
PICK_CODES = {"lowest": LOWEST, "middle": MIDDLE, "highest": HIGHEST, "random": RANDOM}
SITUATIONS = ("battle_behind", "battle_level", "battle_ahead", "war_behind", "war_level", "war_ahead")
"""The order of each seat's six entries in `picks`."""

EMPTY = 63
_LAID = 2

_FIRST, _SECOND, _COUNTS, _TABLE, _STATE, STAGE, SEED, RULES, PICKS, STEP_NOTES = (
    0,
    5,
    10,
    15,
    20,
    21,
    22,
    23,
    32,
    44,
)
"""Places in the notes, which hold a game between steps. The caller of `step` fills those from STAGE on."""
DEALT, _PLAYING = range(2)

Holding = tuple[int, int, int, int, int]
"""The head and tail of a pile, and a hand from low to high, in which EMPTY sorts last."""


def play_arneson(table: Rings, notes: Notes, seed: int, rules: RuleCodes, picks: Sequence[int]) -> Outcome:
    """Play out the game that has been dealt on the table."""
    _start(table, notes, seed, rules)
    return _play_on(table, notes, seed, rules, picks, (EMPTY, EMPTY), False)


def step(table: Rings, notes: Notes, first_card: int, second_card: int) -> tuple[Any, ...]:
    """Play one pair of cards, with those given for the ASKED seats, and say how the game then stands.

    The first step after the deal only draws the hands. Everything else comes in the notes, as each argument
    slows a call of compiled code.
    """
    down_cards, down_again, wars_to_win, pickup, short = _five(notes, RULES)
    limit, first_size, total = notes[RULES + 5], notes[RULES + 6], notes[RULES + 7]
    rules = RuleCodes(down_cards, down_again, wars_to_win, pickup, short, limit, first_size, total, 0)
    if notes[STAGE] == DEALT:
        notes[STAGE] = _PLAYING
        _start(table, notes, notes[SEED], rules)
        ended = Outcome(0, UNFINISHED, 0, 0)
    else:
        picks = notes[PICKS : PICKS + 12]
        ended = _play_on(table, notes, notes[SEED], rules, picks, (first_card, second_card), True)
    first, second = _five(notes, _FIRST), _five(notes, _SECOND)
    _, _, first_wars, moves, ties = _five(notes, _COUNTS)
    winner, reason, battles, wars = ended
    going = int(reason == UNFINISHED and (ties > 0 or battles < limit))
    return (
        (first[2:], second[2:]),
        (_hand_size(first), _hand_size(second)),
        (first[1] - first[0], second[1] - second[0]),
        (first_wars, wars - first_wars - (ties > 0)),
        (going, ties, battles, wars, moves, winner, reason),
    )


def _start(table: Rings, notes: Notes, seed: int, rules: RuleCodes) -> None:
    _note(notes, _FIRST, _refill(table, 0, (0, rules.first_size, EMPTY, EMPTY, EMPTY)))
    _note(notes, _SECOND, _refill(table, 1, (0, rules.total - rules.first_size, EMPTY, EMPTY, EMPTY)))
    _note(notes, _COUNTS, (0, 0, 0, 0, 0))
    _note(notes, _TABLE, (0, 0, 0, 0, NO_COINS))
    notes[_STATE] = signed(stream_start(seed, PICKUP_STREAM, 0))


def _play_on(
    table: Rings,
    notes: Notes,
    seed: int,
    rules: RuleCodes,
    picks: Sequence[int],
    given: tuple[int, int],
    once: bool,
) -> Outcome:
    """Play from where the notes stand, to the end or for one pair of cards."""
    first, second = _five(notes, _FIRST), _five(notes, _SECOND)
    first_count = first[1] - first[0] + _hand_size(first)
    second_count = second[1] - second[0] + _hand_size(second)
    battles, wars, first_wars, moves, ties = _five(notes, _COUNTS)
    first_laid, second_laid, first_card, second_card, coins = _five(notes, _TABLE)
    state, earlier_moves = unsigned(notes[_STATE]), moves
    while (ties or battles < rules.battle_limit) and not (once and moves > earlier_moves):
        lead = (first_count > second_count) - (first_count < second_count)
        situation = 4 if ties else 1
        if first_count:
            first, first_card = _play_card(table, 0, first, picks[situation + lead], given[0], seed, moves)
            table[_LAID * RING + (first_laid & MASK)] = first_card
            first_laid, first_count, moves = first_laid + 1, first_count - 1, moves + 1
        if second_count:
            second, second_card = _play_card(
                table, 1, second, picks[6 + situation - lead], given[1], seed, moves
            )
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
    _note(notes, _FIRST, first)
    _note(notes, _SECOND, second)
    _note(notes, _COUNTS, (battles, wars, first_wars, moves, ties))
    _note(notes, _TABLE, (first_laid, second_laid, first_card, second_card, coins))
    notes[_STATE] = signed(state)
    return Outcome(0, UNFINISHED, battles, wars)


def _five(notes: Notes, at: int) -> tuple[int, int, int, int, int]:
    return notes[at], notes[at + 1], notes[at + 2], notes[at + 3], notes[at + 4]


def _note(notes: Notes, at: int, five: tuple[int, int, int, int, int]) -> None:
    notes[at], notes[at + 1], notes[at + 2], notes[at + 3], notes[at + 4] = five


def _hand_size(side: Holding) -> int:
    return (side[2] != EMPTY) + (side[3] != EMPTY) + (side[4] != EMPTY)


def _play_card(
    table: Rings, seat: int, side: Holding, pick: int, given: int, seed: int, move: int
) -> tuple[Holding, int]:
    """The side after it has played and drawn, and the card played."""
    head, tail, low, middle, high = side
    if pick == RANDOM:
        # Twins in a staged deal are one move, so the choice is among the distinct cards.
        distinct = 1 + (low < middle < EMPTY) + (middle < high < EMPTY)
        _, place = below(stream_start(seed, BOT_STREAM, move), distinct)
        place += (place == 1) & (low == middle)
    elif pick == ASKED:
        place = (given > low) + (given > middle)
    elif pick == HIGHEST:
        place = 2 - (high == EMPTY) - (middle == EMPTY)
    else:
        place = 1 if pick == MIDDLE and high != EMPTY else 0
    card = high if place == 2 else middle if place == 1 else low
    kept = (head, tail, middle if place == 0 else low, middle if place == 2 else high, EMPTY)
    return _refill(table, seat, kept), card


def _refill(table: Rings, seat: int, side: Holding) -> Holding:
    head, tail, low, middle, high = side
    while high == EMPTY and head < tail:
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
