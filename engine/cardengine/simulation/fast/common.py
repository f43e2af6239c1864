"""What both routines need: the generator, dealing, picking up and running short.

A table is one flat buffer of rings. A ring is a pile whose places count up for ever and are masked on use.
"""

from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from cardengine.rng import GAMMA, Stream, mix

Rings = MutableSequence[int]
Notes = MutableSequence[int]
"""Working memory for numbers too large for a table."""

RING = 2048
"""Room for the largest staged deal, with the largest war picked up behind it."""
MASK = RING - 1
TABLE_SIZE = 4 * RING
DECK_SIZE = 52
ACE = 12

ALL_CARDS, WARS, SHORT, DRAW, ENDLESS, UNFINISHED = range(6)
SHUFFLED, WINNER_FIRST, LOSER_FIRST, SEAT_ORDER = range(4)
SHORT_LOSES, SHORT_LAST_CARD, SHORT_DRAWS = range(3)
PICKUPS = {
    "shuffled": SHUFFLED,
    "winner_first": WINNER_FIRST,
    "loser_first": LOSER_FIRST,
    "seat_order": SEAT_ORDER,
}
SHORTS = {"lose": SHORT_LOSES, "last_card": SHORT_LAST_CARD, "draw": SHORT_DRAWS}

DEAL_STREAM, PICKUP_STREAM, BOT_STREAM = (int(stream) for stream in (Stream.DEAL, Stream.PICKUP, Stream.BOT))
NO_COINS = 1
LATER_COINS = 2**63 - 1
_WORD = 2**64 - 1


class RuleCodes(NamedTuple):
    down_cards: int
    down_again: int
    """The face-down cards after a second tie."""
    wars_to_win: int
    """-1 for none."""
    pickup: int
    short: int
    battle_limit: int
    first_size: int
    """The cards dealt to seat 1."""
    total: int
    shuffles: int
    """1 if the cards given are a deck to shuffle, and 0 if they are a staged deal."""


class Outcome(NamedTuple):
    winner: int
    reason: int
    battles: int
    wars: int


def unsigned(number: int) -> int:
    """Nothing to Python. Compiled, it reads a word's bits as unsigned, which the generator needs."""
    return number


def signed(word: int) -> int:
    """The way back from `unsigned`. Compiled code would mix the two kinds into a float."""
    return word


def stream_start(seed: int, stream: int, index: int) -> int:
    return mix(mix(unsigned(seed) + GAMMA & _WORD) + unsigned((stream << 32) + index) & _WORD)


def below(state: int, limit: int) -> tuple[int, int]:
    """The generator's next state, and its number."""
    state = state + GAMMA & _WORD
    return state, signed(mix(state) >> 32) * limit >> 32


def new_coins(state: int) -> tuple[int, int]:
    """The next state, and 63 coins. Take the lowest bit, then keep `coins >> 1 & LATER_COINS`."""
    state = state + GAMMA & _WORD
    return state, signed(mix(state) | 1 << 63)


def deal(table: Rings, seed: int, staged: Sequence[int], rules: RuleCodes, suit_bits: int) -> tuple[int, int]:
    """Fill both seats' rings, and give the aces and the sum of the ranks that seat 1 got.

    A card is its place in the deck, less `suit_bits` low bits: classic War has no use for suits.
    """
    if len(staged):
        for place in range(rules.total):
            table[place] = staged[place] >> suit_bits
        if rules.shuffles:
            _shuffle(table, seed, rules.total)
        return _cut(table, rules.first_size, rules.total, suit_bits)
    state = stream_start(seed, DEAL_STREAM, 0)
    table[0] = 0
    for place in range(1, DECK_SIZE):
        state, other = below(state, place + 1)
        table[place] = table[other & MASK]
        table[other & MASK] = place >> suit_bits
    return _cut(table, DECK_SIZE // 2, DECK_SIZE, suit_bits)


def _shuffle(table: Rings, seed: int, total: int) -> None:
    state = stream_start(seed, DEAL_STREAM, 0)
    if total == 2:
        if new_coins(state)[1] & 1:
            table[0], table[1] = table[1], table[0]
        return
    for place in range(1, total):
        state, other = below(state, place + 1)
        table[place], table[other & MASK] = table[other & MASK], table[place]


def _cut(table: Rings, first_size: int, total: int, suit_bits: int) -> tuple[int, int]:
    for place in range(total - first_size):
        table[RING + place] = table[first_size + place]
    aces = strength = 0
    for place in range(first_size):
        rank = table[place] >> 2 - suit_bits
        aces += rank == ACE
        strength += rank + 2
    return aces, strength


def second_seat_leads(pickup: int, second_takes: bool) -> bool:
    """Whether seat 2's cards go under the taker's pile before seat 1's."""
    return pickup == (WINNER_FIRST if second_takes else LOSER_FIRST)


def pick_up(
    table: Rings, laid: tuple[int, int, int, int], taker: int, tail: int, pickup: int, state: int, coins: int
) -> tuple[int, int]:
    """Put laid cards under the pile of `taker` (0 or 1) from place `tail`, and give the new state and coins.

    `laid` is the ring of seat 1's cards (seat 2's is the next), their first place, and each seat's count.
    """
    laid_ring, start, first_count, second_count = laid
    count = first_count + second_count
    leader = 1 if second_seat_leads(pickup, taker == 1) else 0
    leading = second_count if leader else first_count
    # Both seats' cards are read in one loop, since the end of each loop costs a wrong guess by the processor.
    lead_ring, other_ring = (laid_ring + leader & 3) * RING, (laid_ring + 1 - leader & 3) * RING
    ring = (taker & 1) * RING
    mixes = pickup == SHUFFLED and count > 2
    for place in range(count):
        leads = place < leading
        card = table[
            (lead_ring if leads else other_ring) + (start + place - (0 if leads else leading) & MASK)
        ]
        if mixes and place:
            state, other = below(state, place + 1)
            table[ring + (tail + place & MASK)] = table[ring + (tail + other & MASK)]
            table[ring + (tail + other & MASK)] = card
        else:
            table[ring + (tail + place & MASK)] = card
    if pickup == SHUFFLED and count == 2:
        if coins == NO_COINS:
            state, coins = new_coins(state)
        top, bottom = ring + (tail & MASK), ring + (tail + 1 & MASK)
        change = (table[top] ^ table[bottom]) & -(coins & 1)
        table[top], table[bottom] = table[top] ^ change, table[bottom] ^ change
        coins = coins >> 1 & LATER_COINS
    return state, coins


def judge_short(
    short: int, first_short: bool, second_short: bool, first: int, second: int
) -> tuple[int, int]:
    """The winner and the reason after a tie, given the cards each seat has left. UNFINISHED means play on."""
    if not (first_short or second_short):
        return 0, UNFINISHED
    if short == SHORT_LAST_CARD:
        return 0, UNFINISHED if first or second else DRAW
    if short == SHORT_DRAWS or (first_short and second_short and first == second):
        return 0, DRAW
    first_loses = first < second if first_short and second_short else first_short
    return 2 if first_loses else 1, SHORT
