"""What a run plays: the game, its rules, bots and deals, and the seed from which each game gets its own."""

from collections.abc import Mapping, Sequence
from time import perf_counter
from typing import Any, Self

from cardengine.arneson import Arneson
from cardengine.bots import Bot, Strategy, play_out
from cardengine.bots.players import MAX_BATTLES, checked_bot
from cardengine.errors import CardError, keyed, listed, whole_number
from cardengine.records import AnyGame, checked_game_name
from cardengine.rng import Rng, Stream, checked_seed, fresh_seed
from cardengine.rules import SplitRules, WarRules
from cardengine.simulation import chunks
from cardengine.simulation.kernels.common import SEED_LIMIT
from cardengine.simulation.pieces import on_every_core
from cardengine.simulation.results import Results
from cardengine.split.game import Split
from cardengine.text import msg
from cardengine.war import War

MAX_GAMES = 100_000_000
_USUAL_BOTS = {"war": (), "arneson": ("random", "random"), "split": ("greedy", "greedy")}
_FIELDS = ("game", "seed", "rules", "bots", "deals", "battle_limit")


def game_seed(seed: int, index: int) -> int:
    """The seed of game `index` (from 0) of a run. Worksheets print these, so they may never change.

    A run takes consecutive seeds from a random place among 10**15. So it never repeats a game, two runs
    almost never meet, and a spreadsheet's 15 digits hold every seed.
    """
    index = whole_number(index, msg("The game's number"), 0, SEED_LIMIT - 1)
    return (Rng(checked_seed(seed), Stream.RUN).word() + index) % SEED_LIMIT


def checked_span(start: object, count: object) -> tuple[int, int]:
    games = whole_number(count, msg("The number of games"), 1, MAX_GAMES)
    return whole_number(start, msg("The first game's number"), 0, SEED_LIMIT - games), games


class Plan:
    """A run without end, any stretch of which can be played: `Plan("war", seed=7).run(0, 1000)`."""

    def __init__(
        self,
        game: str,
        seed: int | None = None,
        *,
        rules: Mapping[str, Any] | None = None,
        bots: Sequence[Bot] = (),
        deals: Sequence[Mapping[str, Any]] = (),
        battle_limit: int = MAX_BATTLES,
    ) -> None:
        self.game = checked_game_name(game)
        self.seed = fresh_seed() if seed is None else checked_seed(seed)
        given = keyed({} if rules is None else rules, "rules")
        self.rules = (SplitRules if self.game == "split" else WarRules).from_dict(given).as_dict()
        seated = listed(bots, msg("The bots")) or _USUAL_BOTS[self.game]
        self.bots = tuple(checked_bot(self.game, bot) for bot in seated)
        if self.game == "arneson" and len(self.bots) != 2:
            raise CardError(msg("Arneson's War needs 2 bots, not {count}.", count=len(self.bots)))
        self.battle_limit = whole_number(battle_limit, msg("The limit on battles"), 1, MAX_BATTLES)
        self.deals = deals
        # The engine checks the deals and the number of players, and writes the deals in their proper form.
        self.deals = self.new_game(0).record().get("deals", [])

    @classmethod
    def from_dict(cls, values: object) -> Self:
        given = keyed(values, msg("A simulation"), _FIELDS)
        fields: dict[str, Any] = {"game": None, **given, "seed": checked_seed(given.get("seed"))}
        return cls(**fields)

    def as_dict(self) -> dict[str, Any]:
        """The plan as data for JSON, unless one of its bots is a function."""
        bots = [bot.as_dict() if isinstance(bot, Strategy) else bot for bot in self.bots]
        return {**{name: getattr(self, name) for name in _FIELDS}, "bots": bots}

    @property
    def players(self) -> int:
        return len(self.bots) or 2

    @property
    def is_fast(self) -> bool:
        """Whether compiled code will play these games, here or in a shared simulator."""
        return chunks.is_fast(self)

    def seed_of(self, index: int) -> int:
        return game_seed(self.seed, index)

    def new_game(self, index: int) -> AnyGame:
        """The engine's game for game `index` of the run, at its deal."""
        seed = self.seed_of(index)
        if self.game == "split":
            return Split(seed, players=self.players, deals=self.deals, **self.rules)
        return (War if self.game == "war" else Arneson)(seed, deals=self.deals, **self.rules)

    def played_game(self, index: int) -> AnyGame:
        """The same game, played by the engine as far as the run plays it."""
        game = self.new_game(index)
        if not isinstance(game, War):
            return play_out(game, self.bots, self.battle_limit)
        while not game.over and (game.battles < self.battle_limit or game.view().in_war):
            game.play("flip")
        return game

    def run(self, start: int, count: int, *, seconds: float | None = None) -> Results:
        """Play `count` games from game `start`. With `seconds`, stop about then, after one game at least."""
        start, count = checked_span(start, count)
        play = chunks.player_for(self, count)
        began = perf_counter()
        columns = on_every_core(self, play, start, count, seconds)
        return Results(self, start, columns, perf_counter() - began)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Plan) and self.as_dict() == other.as_dict()

    def __hash__(self) -> int:
        return hash((self.game, self.seed))

    def __repr__(self) -> str:
        return f"<Plan {self.game} seed={self.seed}>"
