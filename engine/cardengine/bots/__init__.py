"""Computer players. Each chooses a move from one seat's view alone."""

from cardengine.bots.choice import Choice
from cardengine.bots.players import (
    BOT_LABELS,
    Bot,
    BotError,
    bot_choice,
    bot_name,
    bot_names,
    checked_bot,
    play_out,
)
from cardengine.bots.strategy import PICK_LABELS, PICKS, SITUATION_LABELS, STRATEGIES, Strategy

__all__ = [
    "BOT_LABELS",
    "PICKS",
    "PICK_LABELS",
    "SITUATION_LABELS",
    "STRATEGIES",
    "Bot",
    "BotError",
    "Choice",
    "Strategy",
    "bot_choice",
    "bot_name",
    "bot_names",
    "checked_bot",
    "play_out",
]
