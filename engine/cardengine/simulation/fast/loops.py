"""Classic War with no chance in the pickup, stopped exactly where the engine first sees a position again.

The engine remembers every position. That would cost more than the battles do, so the routine copies only a
few, its marks, and files them by their hash. The first mark to come round again gives the loop's length,
and the loop must have begun since the mark before it.
"""

from collections.abc import Sequence

from cardengine.simulation.fast.common import (
    ENDLESS,
    MASK,
    RING,
    SHUFFLED,
    UNFINISHED,
    Notes,
    Outcome,
    Rings,
    RuleCodes,
    unsigned,
)
from cardengine.simulation.fast.war import Checkpoint, at_the_deal, outcome, play_on, position_hash

_GAME, _INDEX, _BEHIND, _MARKS = range(4)
"""The tables. The index gives the latest mark with each hash. Marks count from 1, and 0 means none."""
_MOST_MARKS = 100
"""The gaps between marks grow, so this many reach well past the greatest limit on battles."""
_HEAD, _SIZE, _BATTLES, _WARS, _FIRST_WARS, _HASH, _EARLIER_MARK, _NOTE_SIZE = range(8)
TABLES = _MARKS + _MOST_MARKS
NOTES = _NOTE_SIZE * _MOST_MARKS


def play_in_order(tables: Sequence[Rings], notes: Notes, rules: RuleCodes) -> Outcome:
    """Play out the game that has been dealt on the first table. The index must be empty, and is left so."""
    table, index, limit = tables[_GAME], tables[_INDEX], rules.battle_limit
    at = at_limit = at_the_deal(rules)
    marks = met = next_mark = 0
    # A repeat is noticed up to one gap after it happens, so the watch goes on for one gap past the limit.
    while at.reason == UNFINISHED and not met and at.battles < limit + _gap(limit):
        if at.battles == next_mark:
            marks += 1
            _mark(tables, notes, marks, at, rules)
            next_mark += _gap(at.battles)
        at = advance(table, at, rules, min(next_mark, limit) if at.battles < limit else next_mark, index)
        if at.battles <= limit:
            at_limit = at
        met = index[_hash_at(table, at, rules)]
        while met and not same(table, at, tables[_MARKS + met], _marked(notes, met), rules):
            met = notes[met * _NOTE_SIZE + _EARLIER_MARK]
    for mark in range(1, marks + 1):
        index[notes[mark * _NOTE_SIZE + _HASH]] = 0
    if met > 1:
        at = _first_repeat(tables, notes, marks, met, at.battles - _marked(notes, met).battles, rules)
    return Outcome(0, ENDLESS, at.battles, at.wars) if met and at.battles <= limit else outcome(at_limit)


def _gap(battles: int) -> int:
    return 64 + battles // 16


def _first_repeat(
    tables: Sequence[Rings], notes: Notes, marks: int, met: int, length: int, rules: RuleCodes
) -> Checkpoint:
    """Step two copies of the game, a loop apart, from the last mark outside the loop until they agree."""
    behind, ahead, index = tables[_BEHIND], tables[_GAME], tables[_INDEX]
    early = _marked(notes, met - 1)
    copy(tables[_MARKS + met - 1], behind, early, rules)
    while _marked(notes, marks).battles > early.battles + length:
        marks -= 1
    late = _marked(notes, marks)
    copy(tables[_MARKS + marks], ahead, late, rules)
    late = advance(ahead, late, rules, early.battles + length, index)
    while not same(behind, early, ahead, late, rules):
        early = advance(behind, early, rules, early.battles + 1, index)
        late = advance(ahead, late, rules, late.battles + 1, index)
    return late


def advance(table: Rings, at: Checkpoint, rules: RuleCodes, until: int, index: Rings) -> Checkpoint:
    # The `max` tells the compiler that this copy of the loop never shuffles.
    return play_on(table, at, rules, max(rules.pickup, SHUFFLED + 1), unsigned(0), until, index)


def _mark(tables: Sequence[Rings], notes: Notes, mark: int, at: Checkpoint, rules: RuleCodes) -> None:
    copy(tables[_GAME], tables[_MARKS + mark], at, rules)
    note, seen = mark * _NOTE_SIZE, _hash_at(tables[_GAME], at, rules)
    notes[note + _HEAD], notes[note + _SIZE], notes[note + _BATTLES] = at.head, at.size, at.battles
    notes[note + _WARS], notes[note + _FIRST_WARS] = at.wars, at.first_wars
    notes[note + _HASH], notes[note + _EARLIER_MARK] = seen, tables[_INDEX][seen]
    tables[_INDEX][seen] = mark


def _marked(notes: Notes, mark: int) -> Checkpoint:
    note = mark * _NOTE_SIZE
    head, size, battles = notes[note + _HEAD], notes[note + _SIZE], notes[note + _BATTLES]
    return Checkpoint(head, size, battles, notes[note + _WARS], notes[note + _FIRST_WARS], 0, UNFINISHED)


def _hash_at(table: Rings, at: Checkpoint, rules: RuleCodes) -> int:
    return position_hash(at.size, table[at.head & MASK], table[RING + (at.head & MASK)], at.wars, rules)


def copy(source: Rings, target: Rings, at: Checkpoint, rules: RuleCodes) -> None:
    for place in range(at.head, at.head + max(at.size, rules.total - at.size)):
        target[place & MASK] = source[place & MASK]
        target[RING + (place & MASK)] = source[RING + (place & MASK)]


def same(table: Rings, at: Checkpoint, other_table: Rings, other: Checkpoint, rules: RuleCodes) -> bool:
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
