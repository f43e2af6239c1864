"""Split's `greedy` bot, which takes whatever scores at once and never looks ahead."""

from functools import partial

from cardengine.bots.choice import Choice
from cardengine.bots.values import Values
from cardengine.matches import STRENGTHS
from cardengine.moves import Move, parse_move
from cardengine.split.view import SplitView
from cardengine.text import msg

_REASONS = {
    "take": msg("Take from the row whenever you can."),
    "draw": msg("Draw a card, as it might make a match."),
    "match": msg("Lay every match that you can."),
    "upgrade": msg("Upgrade every match that you can."),
    "penalize": msg("Give the negative box to the other player with the highest score."),
    "trade": msg("Trade for the match that adds most to your score."),
    "skip": msg("No trade would add to your score."),
    "discard": msg("Discard the card whose row would score least."),
    "done": msg("You have no match left to lay."),
}


def greedy(view: SplitView) -> Choice:
    move = max(map(parse_move, view.legal_moves), key=partial(_appeal, Values(view)))
    return Choice(str(move), _REASONS[move.verb])


def _appeal(values: Values, move: Move) -> tuple[int, ...]:
    """The kind of move comes first, then the points that it brings."""
    view, seat, number = values.view, values.seat, move.number or 0
    match move.verb:
        case "match":
            return 3, values.step(seat, move.matches[0].rank), STRENGTHS.index(move.matches[0].strength)
        case "upgrade":
            return 2, number != seat, values.step(seat, move.cards[0].rank)
        case "take":
            return 2, values.step(seat, view.row[-number].rank), -number
        case "trade":
            points = values.trade_points(seat, move.matches[0], move.matches[1])
            return (2, points) if points > 0 else (0,)
        case "penalize":
            return 1, view.scores[number - 1]
        case "discard":
            return 1, -values.step(seat, move.cards[0].rank)
        case "draw":
            return 1, 1
        case _:
            return 1, 0
