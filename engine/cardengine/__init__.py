"""The rules of War, Arneson's War and Split, with records, bots, exact odds and simulation."""

from cardengine.arneson import Arneson
from cardengine.cards import DECK, Card, parse_cards
from cardengine.errors import CardError, IllegalMoveError
from cardengine.game import Game
from cardengine.matches import Match
from cardengine.records import load, replay
from cardengine.split.game import Split
from cardengine.split.pad import Marks, Pad
from cardengine.text import Text, msg, plural
from cardengine.war import War

__all__ = [
    "DECK",
    "Arneson",
    "Card",
    "CardError",
    "Game",
    "IllegalMoveError",
    "Marks",
    "Match",
    "Pad",
    "Split",
    "Text",
    "War",
    "load",
    "msg",
    "parse_cards",
    "plural",
    "replay",
]
