"""The games that records, bots and the simulator know by name. Each game's facts stand on its class."""

from typing import Any, TypeVar

from cardengine.errors import CardError, quoted
from cardengine.game import Game
from cardengine.text import msg

GameType = TypeVar("GameType", bound=type[Game[Any]])

GAMES: dict[str, type[Game[Any]]] = {}


def register(game: GameType) -> GameType:
    """Make a game known by its `name`. It works as a decorator, and a notebook's cell may be run again."""
    if not game.name or game.name != game.name.strip().lower():
        raise CardError(f"A game's name must be in lower case, not {quoted(game.name)}.")
    known = GAMES.get(game.name, game)
    if known.__module__ != game.__module__:
        raise CardError(f"There is already a game called {quoted(game.name)}.")
    GAMES[game.name] = game
    return game


def game_named(name: object) -> type[Game[Any]]:
    if isinstance(name, str) and (game := GAMES.get(name.strip().lower())):
        return game
    raise CardError(
        msg("There is no game called {name}. Choose from: {games}.", name=quoted(name), games=list(GAMES))
    )
