"""Computer players. Each chooses a move from one seat's view alone."""

from cardengine.bots.arena import Tournament, tournament
from cardengine.bots.choice import Choice
from cardengine.bots.players import Bot, BotError, bot_choice, bot_names, play_out
from cardengine.bots.strategy import Strategy

__all__ = [
    "Bot",
    "BotError",
    "Choice",
    "Strategy",
    "Tournament",
    "bot_choice",
    "bot_names",
    "play_out",
    "tournament",
]
