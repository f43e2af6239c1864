"""Exact odds, as fractions with the counts behind them."""

from cardengine.odds.counting import QUESTIONS, aces, hand, match, next_draw, tie, tie_run
from cardengine.odds.result import Odds

__all__ = ["QUESTIONS", "Odds", "aces", "hand", "match", "next_draw", "tie", "tie_run"]
