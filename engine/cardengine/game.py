"""The interface that every game shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from copy import copy, deepcopy
from typing import Any, ClassVar, Generic, Self, TypeVar

from cardengine.errors import CardError, IllegalMoveError, whole_number
from cardengine.events import Event
from cardengine.moves import Move, parse_move
from cardengine.rng import checked_seed, fresh_seed
from cardengine.rules import Rules
from cardengine.text import Text, msg

RECORD_FORMAT = 1
MAX_MOVES = 500_000

ViewT = TypeVar("ViewT", covariant=True)


class Game(ABC, Generic[ViewT]):
    """A game in progress. Its seed, rules, staged deals and moves decide everything about it."""

    name: ClassVar[str]
    rules: Rules
    _legal: tuple[str, ...] | None

    def __init__(self, seed: int | None, players: int, deals: Sequence[dict[str, Any]]) -> None:
        self.seed = fresh_seed() if seed is None else checked_seed(seed)
        self.players = players
        self._deals = deals
        self._watchers: list[Callable[[], None]] = []
        self._replay(())

    @property
    @abstractmethod
    def to_move(self) -> int | None:
        """The seat that moves next, or None once the game is over."""

    @property
    @abstractmethod
    def winners(self) -> tuple[int, ...]:
        """The winning seats: none until the game is over, and none after a drawn or endless War."""

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """Where the game stands, as `cardwidgets replay --json` prints it."""

    @abstractmethod
    def _start(self) -> None:
        """Make all of the state anew and deal."""

    @abstractmethod
    def _list_moves(self) -> tuple[str, ...]:
        """The legal moves of a game that is not over. This alone decides what may be played."""

    @abstractmethod
    def _explain(self, move: Move) -> Text:
        """Put into words why a move is not among the legal ones."""

    @abstractmethod
    def _apply(self, move: Move) -> None: ...

    @abstractmethod
    def _view(self, seat: int | None) -> ViewT: ...

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def moves(self) -> tuple[str, ...]:
        return tuple(self._moves)

    @property
    def move_count(self) -> int:
        return len(self._moves)

    @property
    def last_events(self) -> tuple[Event, ...]:
        """The events of the latest move, or of the deal."""
        return tuple(self._log[self._last_move_at :])

    @property
    def legal_moves(self) -> tuple[str, ...]:
        """Each distinct legal move once, in a fixed order."""
        if self._legal is None:
            self._legal = () if self.over else self._list_moves()
        return self._legal

    def view(self, seat: int | None = None) -> ViewT:
        """What one seat may know. With no seat, what an onlooker may know."""
        return self._view(None if seat is None else whole_number(seat, msg("The seat"), 1, self.players))

    def why_not(self, move: str) -> Text | str | None:
        """The rule that a move would break, or None if it is legal."""
        try:
            self._verified(move)
        except IllegalMoveError as error:
            return error.text
        return None

    def play(self, move: str) -> tuple[Event, ...]:
        """Make a move and return its events. An illegal move raises IllegalMoveError and changes nothing."""
        self._advance(self._verified(move))
        events = self.last_events
        self._notify()
        return events

    def undo(self, count: int = 1) -> None:
        """Take back moves. Playing them again gives the same cards."""
        if not self._moves:
            raise CardError(msg("There is no move to take back."))
        count = whole_number(count, msg("The number of moves to take back"), 0, len(self._moves))
        self._replay(self._moves[: len(self._moves) - count])
        self._notify()

    def copy(self) -> Self:
        """An independent game in the same position."""
        twin = copy(self)
        twin._watchers = []
        twin._replay(self._moves)
        return twin

    def record(self) -> dict[str, Any]:
        """The game as data for JSON, which `replay` turns back into this position."""
        record = {
            "format": RECORD_FORMAT,
            "game": self.name,
            "players": self.players,
            "seed": self.seed,
            "rules": self.rules.as_dict(),
        }
        if self._deals:
            record["deals"] = deepcopy(list(self._deals))
        return {**record, "moves": list(self._moves)}

    def watch(self, callback: Callable[[], None]) -> None:
        """Have `callback()` called after each change."""
        self._watchers.append(callback)

    def __repr__(self) -> str:
        state = "over" if self.over else "in play"
        return f"<{type(self).__name__} seed={self.seed} moves={len(self._moves)} {state}>"

    def _verified(self, text: str) -> str:
        legal = self.legal_moves
        if not legal:
            raise IllegalMoveError(msg("The game is over, so no more moves can be made."))
        if len(self._moves) >= MAX_MOVES:
            raise IllegalMoveError(msg("A game may have at most {limit:,} moves.", limit=MAX_MOVES))
        if type(text) is str and text in legal:
            return text
        try:
            move = parse_move(text)
        except CardError as error:
            raise IllegalMoveError(error.text) from None
        if str(move) not in legal:
            raise IllegalMoveError(self._explain(move))
        return str(move)

    def _advance(self, move: str) -> None:
        self._last_move_at = len(self._log)
        self._moves.append(move)
        self._apply(parse_move(move))
        self._legal = None

    def _replay(self, moves: Sequence[str]) -> None:
        self._moves: list[str] = []
        self._log: list[Event] = []
        self._last_move_at = 0
        self._legal = None
        self._start()
        for move in moves:
            self._advance(move)

    def _notify(self) -> None:
        for callback in self._watchers:
            callback()
