"""Where one seat knows the cards of a Split round to be."""

from collections import Counter

from cardengine.cards import Card
from cardengine.split.view import SplitView


def known_in_other_hands(view: SplitView) -> dict[int, list[Card]]:
    """For each other seat, the cards that went into its hand face up this round and have not come out."""
    known: dict[int, list[Card]] = {
        seat: [] for seat in range(1, len(view.hand_sizes) + 1) if seat != view.seat
    }
    dealt_at = next(place for place in reversed(range(len(view.log))) if view.log[place].kind == "deal")
    for event in view.log[dealt_at:]:
        if event.seat not in known:
            continue
        held = known[event.seat]
        if event.kind == "take":
            held += event.cards
        elif event.kind in ("match", "discard", "upgrade"):
            for card in event.cards[:1] if event.kind == "upgrade" else event.cards:
                if card in held:
                    held.remove(card)
            if event.kind == "upgrade" and view.rules.displaced == "hand":
                held.append(event.cards[1])
    return known


def seen_elsewhere(view: SplitView) -> Counter[Card]:
    """The cards that a seat can place outside its own hand: in the row, in matches and in other hands."""
    seen = Counter(view.row)
    seen.update(half for laid in view.matches for match in laid for half in match.halves)
    seen.update(card for held in known_in_other_hands(view).values() for card in held)
    return seen
