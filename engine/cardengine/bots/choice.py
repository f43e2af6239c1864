"""What a bot answers."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from cardengine.rng import Rng
from cardengine.text import Text, msg

_AT_RANDOM = msg("This move was picked at random.")


class Choice(NamedTuple):
    move: str
    reason: Text
    """One sentence for the seat that moves. It may name cards that other seats must not see."""


class WithShortcut(NamedTuple):
    """A bot that can often tell its move from the legal moves alone, which saves a simulation the view."""

    choose: Callable[[Any], Choice]
    shortcut: Callable[[Sequence[str]], str | None]

    def __call__(self, view: Any) -> Choice:
        return self.choose(view)


def random_choice(legal_moves: Sequence[str], rng: Rng) -> Choice:
    return Choice(rng.choice(legal_moves), _AT_RANDOM)
