"""Finding a bot by name, asking it for a move, and letting bots play a game out."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, TypeVar, cast

from cardengine.bots.choice import Choice, random_choice
from cardengine.bots.strategy import STRATEGIES, Strategy
from cardengine.duel import WarView
from cardengine.errors import CardError, error_in_brief, listed, quoted
from cardengine.game import Game
from cardengine.registry import GAMES
from cardengine.rng import Rng, Stream
from cardengine.split.view import SplitView
from cardengine.text import Text, msg, verbatim

Bot = str | Strategy | Callable[[Any], str | Choice]
"""A built-in bot's name, a strategy for Arneson's War, or a function from a view to a move."""

GameT = TypeVar("GameT", bound=Game[Any])

MAX_BATTLES = 100_000
BOT_LABELS = {
    "random": msg("Random"),
    "highest": msg("Highest card"),
    "lowest": msg("Lowest card"),
    "saver": msg("Saver"),
    "greedy": msg("Greedy"),
    "expert": msg("Expert"),
}


class BotError(CardError):
    """Somebody's own bot failed or gave an illegal move. `view` is what it was shown."""

    view: WarView | SplitView | None = None


def bot_names(game_name: str) -> tuple[str, ...]:
    """The built-in bots of a game. Classic War has no choices, and so no bots."""
    kind = GAMES.get(game_name)
    return tuple({"random": None, **_own_bots(kind)}) if kind and kind.has_choices else ()


def bot_label(name: str) -> Text:
    return BOT_LABELS.get(name) or verbatim(name)


@cache
def _own_bots(kind: type[Game[Any]]) -> Mapping[str, Any]:
    return kind.own_bots()


def bot_name(bot: Bot) -> str:
    """A short name for any bot, for a table of results or a message."""
    if isinstance(bot, Strategy):
        known = (name for name, strategy in STRATEGIES.items() if strategy == bot)
        return next(known, "/".join(bot.as_dict().values()))
    return bot if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def checked_bot(game_name: str, bot: object) -> Bot:
    """The bot, if it can play that game. A name or a dict for Arneson's War comes back as a Strategy."""
    names = bot_names(game_name)
    if not names:
        raise CardError(msg("Only Arneson's War and Split have choices for a bot to make."))
    if isinstance(bot, str) and (name := bot.strip().lower()) in names:
        own = _own_bots(GAMES[game_name]).get(name)
        return own if isinstance(own, Strategy) else name
    if GAMES[game_name].takes_strategies and isinstance(bot, Strategy | Mapping):
        return bot if isinstance(bot, Strategy) else Strategy.from_dict(bot)
    if callable(bot):
        return bot
    raise CardError(
        msg("This game has no bot called {bot}. Its bots are: {names}.", bot=quoted(bot), names=names)
    )


def bot_choice(game: Game[Any], bot: Bot) -> Choice:
    """What a bot would play for the seat to move, and why. The game is not changed."""
    return _choice(game, checked_bot(game.name, bot))


def play_out(game: GameT, bots: Sequence[Bot], max_battles: int = MAX_BATTLES) -> GameT:
    """Let one bot for each seat play to the end. Arneson's War stops unfinished after `max_battles`."""
    seated = [checked_bot(game.name, bot) for bot in listed(bots, msg("The bots"))]
    if len(seated) != game.players:
        raise CardError(
            msg(
                "{players} players need {players} bots, not {count}.", players=game.players, count=len(seated)
            )
        )
    return play_seated(game, seated, max_battles)


def play_seated(game: GameT, seated: Sequence[Bot], max_battles: int) -> GameT:
    """`play_out` for bots that have been checked, or for none in a game without choices."""
    while (seat := game.to_move) and not game.has_lasted(max_battles):
        game.play(_choice(game, seated[seat - 1]).move if seated else game.legal_moves[0])
    return game


def _choice(game: Game[Any], bot: Bot) -> Choice:
    seat = game.to_move
    if seat is None:
        raise CardError(msg("The game is over, so no more moves can be made."))
    if bot == "random":
        return random_choice(game.legal_moves, _move_rng(game))
    if isinstance(bot, str):
        return cast(Choice, _own_bots(GAMES[game.name])[bot](game.view(seat)))
    if isinstance(bot, Strategy):
        return bot.choose(game.view(seat), _move_rng(game))
    return _ask(game, game.view(seat), bot)


def _move_rng(game: Game[Any]) -> Rng:
    # Each move has numbers of its own, so that undoing or reloading a game repeats its bots' choices.
    return Rng(game.seed, Stream.BOT, game.move_count)


def _ask(game: Game[Any], view: WarView | SplitView, bot: Callable[[Any], str | Choice]) -> Choice:
    try:
        answer = bot(view)
    except Exception as error:
        detail = error_in_brief(error)
        raise _failure(game, view, bot, msg("It stopped with an error ({detail}).", detail=detail)) from error
    move, reason = answer if isinstance(answer, Choice) else (answer, msg("Your own bot chose this move."))
    if isinstance(view, WarView) and isinstance(move, str) and len(move.split()) == 1:
        move = f"play {move}"
    if why_not := game.why_not(move):
        problem = msg("It answered {answer}. {why_not}", answer=quoted(answer), why_not=why_not)
        raise _failure(game, view, bot, problem)
    return Choice(game.verified(move), reason)


def _failure(game: Game[Any], view: WarView | SplitView, bot: Bot, problem: Text) -> BotError:
    error = BotError(
        msg(
            "The bot {name} failed at move {number} of the game with seed {seed}. {problem} "
            "It was seat {seat}, holding [{hand}], and its legal moves were: {legal}.",
            name=bot_name(bot),
            number=game.move_count + 1,
            seed=game.seed,
            problem=problem,
            seat=view.seat,
            hand=getattr(view, "hand", ()),
            legal=view.legal_moves,
        )
    )
    error.view = view
    return error
