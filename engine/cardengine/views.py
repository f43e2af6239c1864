"""What the views of every game have in common."""

from collections.abc import Callable
from dataclasses import fields, make_dataclass
from typing import Any, Protocol, TypeVar, cast

from cardengine.events import Event

T = TypeVar("T")


class SeatView(Protocol):
    """What one seat knows. A game's own view adds its cards."""

    @property
    def game(self) -> str: ...

    @property
    def seat(self) -> int | None: ...

    @property
    def legal_moves(self) -> tuple[str, ...]: ...

    @property
    def log(self) -> tuple[Event, ...]: ...


def thawed(frozen: Callable[..., T]) -> Callable[..., T]:
    """A twin of a frozen dataclass with slots. Make one, then set its `__class__` to the frozen class.

    A frozen dataclass takes ten times as long to fill, and a bot needs a view for every move.
    """
    names = [field.name for field in fields(cast(Any, frozen))]
    return make_dataclass("Thawed", names, slots=True, repr=False, eq=False)
