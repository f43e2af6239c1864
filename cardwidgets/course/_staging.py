"""What the rule lessons share: deals filled out with the cards that a step ignores, and some feedback."""

from typing import Any

from cardengine import DECK, msg, parse_cards
from cardengine.rng import Rng, Stream

TOO_SOON = msg("Discarding ends your turn, and you had more to do first.")
USE_THE_BONUS = msg("You may skip this bonus in a real game. This time, use it.")


def war_deal(mine: str, theirs: str, their_count: int = 26) -> dict[str, Any]:
    """A whole deck, with these cards on top of the two piles."""
    first, second = parse_cards(mine), parse_cards(theirs)
    rest = [card for card in Rng(0, Stream.DEAL).shuffled(DECK) if card not in first + second]
    share = their_count - len(second)
    return {"piles": [[*first, *rest[share:]], [*second, *rest[:share]]]}


def split_deal(
    hand: str, row: str, pile: str, *, mine: str = "", theirs: str = "", their_hand: str = "2D 6C 10S JC"
) -> dict[str, Any]:
    """A two-player position. `mine` and `theirs` are the matches already on the table."""
    return {"hands": [hand, their_hand], "row": row, "pile": pile, "matches": [mine, theirs]}
