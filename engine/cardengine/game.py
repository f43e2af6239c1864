"""The interface that every game shares."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy, deepcopy
from typing import Any, ClassVar, Generic, Self, TypeVar

from cardengine.deals import Deal, staged_deals
from cardengine.errors import CardError, IllegalMoveError, keyed, quoted, whole_number
from cardengine.events import Event
from cardengine.moves import Move, checked_text, read_move
from cardengine.rng import checked_seed, fresh_seed
from cardengine.rules import Rules
from cardengine.text import Text, msg

RECORD_FORMAT = 1
MAX_MOVES = 500_000

ViewT = TypeVar("ViewT", covariant=True)


class Game(ABC, Generic[ViewT]):
    """A game in progress. Its seed, rules, staged deals and moves decide everything about it.

    The class declares what records, bots, the simulator and menus need to know. See `registry`.
    """

    name: ClassVar[str]
    title: ClassVar[Text]
    player_counts: ClassVar[range] = range(2, 3)
    rules_type: ClassVar[type[Rules]] = Rules
    most_deals: ClassVar[int] = 0
    """How many deals may be staged."""
    record_keys: ClassVar[tuple[str, ...]] = ()
    """Further arguments of the game, which its record keeps under the same names."""
    has_choices: ClassVar[bool] = True
    """Without choices there is one legal move at a time, and there are no bots."""
    usual_bots: ClassVar[tuple[str, ...]] = ("random", "random")
    """Who plays in a simulation that names nobody."""
    takes_strategies: ClassVar[bool] = False
    """Whether a `Strategy` can be one of its bots."""
    takes_deck: ClassVar[bool] = False
    """Whether a deal is two piles, which may come from any deck."""
    short_rules: ClassVar[Mapping[str, Any]] = {}
    """The house rules for a game of a few minutes."""
    lead_rule: ClassVar[Text] = msg("Nobody leads until the game is over.")
    """How `leaders` is judged."""

    rules: Rules
    _legal: tuple[str, ...] | None
    _parse = staticmethod(read_move)
    """A game with verbs of its own brings its own reader."""

    def __init__(
        self,
        seed: int | None = None,
        players: int = 2,
        deals: Sequence[Mapping[str, Any]] = (),
        **rules: Any,
    ) -> None:
        self.rules = self.rules_type.from_dict(rules)
        self.players = self._checked_players(players)
        self._deals = staged_deals(deals, self.most_deals, self._staged_deal)
        self.seed = fresh_seed() if seed is None else checked_seed(seed)
        self._watchers: list[Callable[[], None]] = []
        self._replay(())

    @classmethod
    def own_bots(cls) -> Mapping[str, Any]:
        """Its bots by name: strategies, or functions from a view to a `Choice`. `random` comes for free."""
        return {}

    @classmethod
    def result_types(cls, players: int) -> Mapping[str, str]:
        """The facts that a simulation keeps about each game, each with the type code of its array."""
        return {"winner": "b", "moves": "i"}

    def result(self) -> Mapping[str, int]:
        """The facts of `result_types` for this game. `winner` is 0 for none, or for a shared win."""
        return {"winner": self.winners[0] if len(self.winners) == 1 else 0, "moves": self.move_count}

    def has_lasted(self, battles: int) -> bool:
        """Whether a run with that limit stops here, unfinished. A game that always ends never does."""
        return False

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
    def movers(self) -> tuple[int, ...]:
        """The seats that act now at a real table. The engine takes their moves in turn, from `to_move`."""
        return (self.to_move,) if self.to_move else ()

    @property
    def leaders(self) -> tuple[int, ...]:
        """Who is ahead if time is called now: the winners, or every seat that is level at the top."""
        if self.over:
            return self.winners
        standings = self._standings()
        return tuple(seat for seat, standing in enumerate(standings, 1) if standing == max(standings))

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
            self._legal = self._list_moves() if self.to_move else ()
        return self._legal

    def view(self, seat: int | None = None) -> ViewT:
        """What one seat may know. With no seat, what an onlooker may know."""
        if seat is not None and not (type(seat) is int and 0 < seat <= self.players):
            seat = whole_number(seat, msg("The seat"), 1, self.players)
        return self._view(seat)

    def why_not(self, move: str, seat: int | None = None) -> Text | str | None:
        """The rule that a move would break, or None if it is legal. `seat` may be any of the `movers`."""
        try:
            if seat is None or self.to_move in (seat, None):
                self.verified(move)
            elif seat in self.movers:
                self._verify_early(move, seat)
            else:
                return msg("It is not your turn.")
        except CardError as error:
            return error.text
        return None

    def play(self, move: str) -> tuple[Event, ...]:
        """Make a move and return its events. An illegal move raises IllegalMoveError and changes nothing."""
        self._advance(self.verified(move))
        events = self.last_events
        self._notify()
        return events

    def play_on(self, choosers: Sequence[Callable[[tuple[str, ...]], str]], battle_limit: int) -> None:
        """Have each seat's function pick from its legal moves, until the game ends or `has_lasted`."""
        while (seat := self.to_move) and not self.has_lasted(battle_limit):
            legal = self._legal = self._list_moves()
            move = choosers[seat - 1](legal)
            self._advance(move if move in legal and len(self._moves) < MAX_MOVES else self.verified(move))
            if self._watchers:
                self._notify()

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

    def _standings(self) -> Sequence[tuple[int, ...]]:
        """For each seat, what `lead_rule` compares."""
        return [()] * self.players

    def _verify_early(self, move: str, seat: int) -> None:
        """Refuse a move that a seat makes ahead of its turn, unless it will be legal then."""
        self.verified(move)

    def _checked_players(self, players: object) -> int:
        counts = self.player_counts
        if len(counts) == 1 and players != counts[0]:
            raise CardError(
                msg(
                    "{game} is for {count} players, not {players}.",
                    game=self.title,
                    count=counts[0],
                    players=quoted(players),
                )
            )
        return whole_number(players, msg("The number of players"), counts[0], counts[-1])

    def _staged_deal(self, deal: object) -> Deal:
        """A deal that somebody staged, checked and in its proper form."""
        return dict(keyed(deal, msg("A deal")))

    def verified(self, text: str) -> str:
        """A legal move as the engine writes it. Any other raises IllegalMoveError."""
        legal = self.legal_moves
        if not legal:
            raise IllegalMoveError(msg("The game is over, so no more moves can be made."))
        if len(self._moves) >= MAX_MOVES:
            raise IllegalMoveError(msg("A game may have at most {limit:,} moves.", limit=MAX_MOVES))
        if type(text) is str and text in legal:
            return text
        try:
            move = self._parse(checked_text(text))
        except CardError as error:
            raise IllegalMoveError(error.text) from None
        if str(move) not in legal:
            raise IllegalMoveError(self._explain(move))
        return str(move)

    def _advance(self, move: str) -> None:
        self._last_move_at = len(self._log)
        self._moves.append(move)
        self._apply(self._parse(move))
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
