"""Odds for a shuffled deck with the seen cards taken out, found by counting."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from math import comb, perm

from cardengine.cards import DECK, Card, parse_cards
from cardengine.errors import CardError, whole_number
from cardengine.matches import STRENGTHS, strength_of
from cardengine.odds.result import Odds
from cardengine.text import Text, msg, plural

CardNames = str | Sequence[str]

ACE = 14
WAR_COPIES, SPLIT_COPIES = 1, 2
MATCH_LABELS = {
    "perfect": msg("Perfect match"),
    "strong": msg("Strong match"),
    "weak": msg("Weak match"),
    "none": msg("No match"),
}


def tie(seen: CardNames = ()) -> Odds:
    """Whether the next two cards of a War deck tie."""
    left = cards_left(seen, WAR_COPIES, needed=2)
    ties = sum(perm(count, 2) for count in _rank_counts(left))
    return Odds(
        {"tie": ties, "no tie": perm(len(left), 2) - ties},
        {"tie": msg("Tie"), "no tie": msg("No tie")},
        msg("Every way to turn up one card and then another from the {n} cards left.", n=len(left)),
        left,
    )


def tie_run(length: int, seen: CardNames = ()) -> Odds:
    """Whether the next `length` pairs turned up all tie. Unseen face-down cards change nothing."""
    length = whole_number(length, msg("The number of ties"), 1, len(DECK) // 2)
    left = cards_left(seen, WAR_COPIES, needed=2 * length)
    # ways[n] counts the ways to fill n given pairs with ties, from the ranks met so far.
    ways = [1] + [0] * length
    for count in _rank_counts(left):
        ways = [
            sum(comb(pairs, own) * perm(count, 2 * own) * ways[pairs - own] for own in range(pairs + 1))
            for pairs in range(length + 1)
        ]
    orders = perm(len(left), 2 * length)
    return Odds(
        {"all ties": ways[length], "not all ties": orders - ways[length]},
        {"all ties": msg("Every pair ties"), "not all ties": msg("Not every pair ties")},
        msg("Every way to turn up {count} of the {n} cards left, in order.", count=2 * length, n=len(left)),
        left,
    )


def aces(seen: CardNames = (), cards: int = 26) -> Odds:
    """How many aces are among the next cards of a War deck."""
    cards = whole_number(cards, msg("The number of cards"), 1, len(DECK))
    left = cards_left(seen, WAR_COPIES, needed=cards)
    aces_left = sum(card.rank == ACE for card in left)
    counts = [
        comb(aces_left, dealt) * comb(len(left) - aces_left, cards - dealt) if dealt <= cards else 0
        for dealt in range(5)
    ]
    return _odds_of_hands(counts, lambda n: plural("{n} ace", "{n} aces", n), cards, left)


def match(seen: CardNames = ()) -> Odds:
    """What match the next two cards of a Split deck make."""
    left = cards_left(seen, SPLIT_COPIES, needed=2)
    copies = Counter(left)
    counts = dict.fromkeys(MATCH_LABELS, 0)
    for first in copies:
        for second in copies:
            counts[strength_of(first, second) or "none"] += copies[first] * (
                copies[second] - (first == second)
            )
    basis = msg("Every way to turn up one card and then another from the {n} cards left.", n=len(left))
    return Odds(counts, MATCH_LABELS, basis, left)


def hand(seen: CardNames = (), cards: int = 9) -> Odds:
    """The most matches that can be laid from the next cards of a Split deck."""
    cards = whole_number(cards, msg("The number of cards"), 1, SPLIT_COPIES * len(DECK))
    left = cards_left(seen, SPLIT_COPIES, needed=cards)
    # The hands that can be made from the ranks met so far, by their size and their matches.
    hands = Counter({(0, 0): 1})
    for count in _rank_counts(left):
        smaller, hands = hands, Counter()
        for (size, matches), ways in smaller.items():
            for added in range(min(count, cards - size) + 1):
                hands[size + added, matches + added // 2] += ways * comb(count, added)
    counts = [hands[cards, matches] for matches in range(cards // 2 + 1)]
    return _odds_of_hands(counts, lambda n: plural("{n} match", "{n} matches", n), cards, left)


def next_draw(hand: CardNames, seen: CardNames = ()) -> Odds:
    """The strongest match that the next Split card makes with a card in `hand`. `seen` is other cards out."""
    held = parse_cards(hand)
    left = cards_left(held + parse_cards(seen), SPLIT_COPIES, needed=1)
    counts = dict.fromkeys(MATCH_LABELS, 0)
    for card in left:
        made = {strength_of(card, partner) for partner in held}
        counts[next((strength for strength in reversed(STRENGTHS) if strength in made), "none")] += 1
    basis = plural("The {n} card that has not been seen.", "Each of the {n} cards not seen.", len(left))
    return Odds(counts, MATCH_LABELS, basis, left)


QUESTIONS: dict[str, Callable[[CardNames], Odds]] = {"tie": tie, "aces": aces, "match": match, "hand": hand}


def cards_left(seen: CardNames, copies: int, needed: int) -> tuple[Card, ...]:
    """A deck with that many copies of each card, without the seen ones."""
    out = Counter(parse_cards(seen))
    for card, count in out.items():
        if count > copies:
            raise CardError(
                plural(
                    "{card} is seen {count} times, but the deck has only {n} copy of it.",
                    "{card} is seen {count} times, but the deck has only {n} copies of it.",
                    copies,
                    card=card,
                    count=count,
                )
            )
    left = tuple(card for card in DECK for _ in range(copies - out[card]))
    if len(left) < needed:
        raise CardError(
            msg(
                "Too few cards are left: the question needs {needed}, and the deck has {n}.",
                needed=needed,
                n=len(left),
            )
        )
    return left


def _rank_counts(cards: Iterable[Card]) -> Iterable[int]:
    return Counter(card.rank for card in cards).values()


def _odds_of_hands(
    counts: list[int], label: Callable[[int], Text], size: int, left: tuple[Card, ...]
) -> Odds:
    return Odds(
        {str(number): count for number, count in enumerate(counts)},
        {str(number): label(number) for number in range(len(counts))},
        msg("Every way to choose {count} of the {n} cards left, in any order.", count=size, n=len(left)),
        left,
    )
