"""What a bot answers."""

from collections.abc import Sequence
from typing import NamedTuple

from cardengine.rng import Rng
from cardengine.text import Text, msg

_AT_RANDOM = msg("This move was picked at random.")


class Choice(NamedTuple):
    move: str
    reason: Text
    """One sentence for the seat that moves. It may name cards that other seats must not see."""


def random_choice(legal_moves: Sequence[str], rng: Rng) -> Choice:
    return Choice(rng.choice(legal_moves), _AT_RANDOM)
