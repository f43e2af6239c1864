"""What all three tables share: their controls, their view, new games, files, links and reloads."""

import json
import weakref
from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, ClassVar

from cardengine import CardError, Game, Text, msg, replay
from cardengine.errors import keyed, listed, located
from cardengine.odds import live_odds
from cardengine.records import MAX_RECORD_BYTES, parse_json
from cardengine.rng import fresh_seed
from cardwidgets.activities import Action, Activity, View, read_bool, read_dict, read_int, read_list, read_str
from cardwidgets.activities.tables import setup
from cardwidgets.activities.tables.play import SPEEDS, AfterMove, AfterRefusal, GameT, Play
from cardwidgets.activities.tables.seats import PERSON, Player, Seats

SAVE_FORMAT = 1
CONTROLS = ("new", "setup", "share", "files", "undo", "auto", "finish", "odds")
WATCHING = ("undo", "auto", "finish", "next-war", "chart", "pads", "reference")
TITLES = {"war": msg("War"), "arneson": msg("Arneson's War"), "split": msg("Split")}


class TableActivity(Play[GameT], Activity):
    """A game at a table. `controls` names what is offered besides the moves; by default, everything.

    In a `practice` game any move can be taken back. `after_move(seat, move, events)` hears of each move
    made here, and `after_refusal(move, reason)` of each that the rules refuse.
    """

    game_type: ClassVar[type[Game[Any]]]
    usual_bot: ClassVar[str]
    seat_counts: ClassVar[Sequence[int]] = (2,)
    own_controls: ClassVar[tuple[str, ...]] = ()
    link_names = setup.LINK_NAMES

    def __init__(
        self,
        game: GameT,
        *,
        seats: Sequence[Player] | None = None,
        controls: Collection[str] | None = None,
        practice: bool = False,
        odds: bool = False,
        autoplay: bool = False,
        after_move: AfterMove | None = None,
        after_refusal: AfterRefusal | None = None,
    ) -> None:
        super().__init__()
        self.controls = [
            name for name in CONTROLS + self.own_controls if controls is None or name in controls
        ]
        self.practice, self.show_odds = bool(practice), bool(odds)
        self.after_move, self.after_refusal = after_move, after_refusal
        self.changed_elsewhere: Callable[[], object] | None = None
        """Called when the game changes other than by an action, as when a notebook plays a move."""
        self._acting = False
        self._deals_made = 0
        self._page_rules = game.rules
        self.seats = Seats(game.name)
        self._sit_down(game, self._seated(game, seats))
        self.autoplay = autoplay and self.watching and not game.over

    @abstractmethod
    def board(self) -> View:
        """The game's own part of the view, made from `self.game.view(self.viewer)` alone."""

    @abstractmethod
    def narrate(self) -> list[Text]:
        """What has just happened, for the status line."""

    def game_changed(self) -> None:
        """Called after any move, undo or new game."""

    def name_of(self, seat: int) -> Text:
        return self.seats.name_of(seat)

    @property
    def seed(self) -> int:
        return self.game.seed

    def use_seed(self, seed: int) -> None:
        self.deal(seed)

    def use_rule(self, name: str, value: object) -> None:
        """Deal the same cards again under another house rule."""
        rules = self.game.rules.as_dict() | {name: value}
        self.deal(self.seed, rules, deals=self.game.record().get("deals", ()))

    def require(self, control: str) -> None:
        if control not in self.controls:
            raise CardError(msg("This table does not offer that."))

    def view(self) -> View:
        game = self.game
        table = {
            "game": game.name,
            "id": self._deals_made,
            "seed": str(game.seed),
            "moves": game.move_count,
            "over": game.over,
            "winners": game.winners,
            "to_move": game.to_move,
            "viewer": self.viewer,
            "my_turn": self.my_turn,
            "cover": self.cover,
            "locked": self.locked,
            "watching": self.watching,
            "auto": self.autoplay or self._rushing,
            "speed": self.speed,
            "practice": self.practice,
            "can_undo": self.can_undo,
            "house_rules": len(setup.changed_rules(game.rules)),
            "status": self.narrate(),
            "seats": [
                {"name": self.name_of(seat), "player": player}
                for seat, player in enumerate(self.seats.names, start=1)
            ],
            "controls": [] if self.locked else self.controls,
            "show_odds": self.show_odds,
            "odds": self._odds() if self.show_odds and not (game.over or self.cover) else None,
        }
        epoch = game.over if self.watching else f"{self._deals_made} {game.to_move} {self.viewer}"
        return {**self.board(), "table": table, "tick": self.tick, "epoch": epoch}

    def picture(self) -> str:
        return self.game._repr_svg_()  # type: ignore[attr-defined,no-any-return]

    def act(self, action: Action) -> Any:
        if self.locked and action.get("type") != "tick":
            raise CardError(msg("This table is only for looking at just now."))
        self._acting = True
        try:
            return super().act(action)
        finally:
            self._acting = False

    def deal(
        self,
        seed: object = None,
        rules: Mapping[str, Any] | None = None,
        seats: Sequence[Player] | None = None,
        deals: object = (),
    ) -> None:
        """Start a new game, from a fresh seed and with the same rules and seats unless others are given."""
        seats = self.seats.names if seats is None else seats
        record = self.game.record() | {"players": len(seats), "deals": deals, "moves": []}
        record["seed"] = fresh_seed() if seed is None else seed
        if rules is not None:
            record["rules"] = rules
        game = self._replayed(record)
        self._sit_down(game, self._seated(game, seats))

    def on_move(self, action: Action) -> None:
        self.play(read_str(action, "move"))

    def on_tick(self, action: Action) -> None:
        self._next_tick()

    def on_uncover(self, action: Action) -> None:
        self._uncovered = self.cover or self._uncovered

    def on_undo(self, action: Action) -> None:
        self.require("undo")
        self.undo()

    def on_step(self, action: Action) -> None:
        self._require_watching()
        self.pause()
        self.advance()

    def on_auto(self, action: Action) -> None:
        """Start or stop playing by itself, or change the speed."""
        speed = read_int(action, "speed", 1, len(SPEEDS), default=self.speed)
        on = read_bool(action, "on", default=self.autoplay)
        if on:
            self.require("auto")
            self._require_watching()
        self.pause()
        self.speed, self.autoplay = speed, on and not self.game.over

    def on_finish(self, action: Action) -> None:
        self.require("finish")
        self.finish()

    def on_odds(self, action: Action) -> None:
        self.require("odds")
        self.show_odds = read_bool(action, "on")

    def on_new(self, action: Action) -> None:
        self.require("new")
        self.deal()

    def on_menu(self, action: Action) -> View:
        """What the set-up menu shows. It is sent on request, to keep each move's view small."""
        self.require("setup")
        self.pause()
        return {
            "rules": setup.rules_menu(self.game.rules),
            "seats": self.seats.names,
            "players": [(name, self.seats.label(name)) for name in self.seats.choices],
            "seat_counts": list(self.seat_counts),
            "usual_bot": self.usual_bot,
        }

    def on_setup(self, action: Action) -> None:
        """Deal with other rules, seats or seed. The same seed keeps a stacked deck."""
        self.require("setup")
        practice = read_bool(action, "practice", default=self.practice)
        seed = setup.read_seed(read_str(action, "seed", default="").strip() or None)
        seats = read_list(action, "seats", default=list(self.seats.names))
        same_deal = seed == self.game.seed and len(seats) == self.game.players
        deals = self.game.record().get("deals", ()) if same_deal else ()
        self.deal(seed, read_dict(action, "rules", default=self.game.rules.as_dict()), seats, deals)
        self.practice = practice

    def on_share(self, action: Action) -> View:
        self.require("share")
        self.pause()
        return setup.write_link(self.game, self.seats, self._page_rules)

    def follow_link(self, params: dict[str, str]) -> None:
        self.deal(**setup.read_link(params, self.game.rules))

    def on_download(self, action: Action) -> View:
        self.require("files")
        record = self.game.record() | {"seats": self.seats.names}
        return {"name": f"{self.game.name}-{self.game.seed}.json", "text": json.dumps(record) + "\n"}

    def on_open(self, action: Action) -> None:
        self.require("files")
        with located(read_str(action, "name", max_length=300, default="") or msg("The file")):
            text = read_str(action, "text", max_length=MAX_RECORD_BYTES)
            record = keyed(parse_json(text), msg("A game record"))
            game = self._replayed(record)
            self._sit_down(game, self._seated(game, record.get("seats")))

    def save(self) -> dict[str, Any]:
        return {
            "format": SAVE_FORMAT,
            "record": self.game.record(),
            "seats": list(self.seats.names),
            "practice": self.practice,
            "odds": self.show_odds,
            "speed": self.speed,
        }

    def restore(self, saved: dict[str, Any]) -> None:
        read_int(saved, "format", SAVE_FORMAT, SAVE_FORMAT)
        options = (
            read_bool(saved, "practice"),
            read_bool(saved, "odds"),
            read_int(saved, "speed", 1, len(SPEEDS)),
        )
        game = self._replayed(read_dict(saved, "record"))
        self._sit_down(game, self._seated(game, saved.get("seats")))
        self.practice, self.show_odds, self.speed = options

    def _odds(self) -> View:
        view = self.game.view(self.viewer)
        stacked = getattr(view, "round", 1) <= len(self.game.record().get("deals", ()))
        return live_odds(view, stacked=stacked).as_data()

    def _replayed(self, record: Any) -> GameT:
        game: Game[Any] = replay(record)
        if not isinstance(game, self.game_type):
            raise CardError(
                msg(
                    "This is a game of {found}. Open it at that table, not at the table for {wanted}.",
                    found=TITLES[game.name],
                    wanted=TITLES[self.game_type.name],
                )
            )
        return game  # type: ignore[return-value]

    def _seated(self, game: GameT, players: Sequence[Player] | None) -> Seats:
        """With no players named, those at the table stay if they fit; if not, one person faces bots."""
        if players is None:
            fit = len(self.seats.names) == game.players
            players = self.seats.names if fit else [PERSON] + [self.usual_bot] * (game.players - 1)
        present = [self.usual_bot if self.seats.lacks(each) else each for each in listed(players, "seats")]
        return self.seats.taken_by(present, game.players)

    def _sit_down(self, game: GameT, seats: Seats) -> None:
        self.game, self.seats = game, seats
        self._deals_made += 1
        self._uncovered = None
        self.pause()
        # A game that outlives its table must not keep the table in memory.
        alive = weakref.ref(self)
        game.watch(lambda: table._notice(game) if (table := alive()) else None)
        self.game_changed()

    def _notice(self, game: GameT) -> None:
        if game is not self.game:
            return
        self._follow_game()
        self.game_changed()
        if self.changed_elsewhere and not self._acting:
            self.changed_elsewhere()
