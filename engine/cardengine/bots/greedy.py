"""Split's `greedy` bot, which takes whatever scores at once and never looks ahead."""

from collections.abc import Sequence
from functools import cache

from cardengine.bots.choice import Choice, WithShortcut
from cardengine.bots.values import Values
from cardengine.matches import STRENGTHS
from cardengine.moves import Move, read_move
from cardengine.split.position import DISCARDS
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


def _obvious(legal: Sequence[str]) -> str | None:
    """Greedy's move when only one is of the kind that it likes best."""
    if len(legal) == 1:
        return legal[0]
    first, second = legal[0][:4], legal[1][:4]
    if second == "take":
        return legal[1] if len(legal) == 2 else None
    return legal[0] if first != second and first != "trad" else None


def _greedy(view: SplitView) -> Choice:
    """The kind of move comes first, then the points that it brings. Of equals, the first listed is played."""
    if obvious := _obvious(view.legal_moves):
        return _choice(obvious)
    # Moves are listed by kind, and greedy likes them in that order, except that it takes before it draws.
    legal = view.legal_moves[1:] if view.phase == "draw" else view.legal_moves
    verb, values = read_move(legal[0]).verb, Values(view)
    if verb == "discard":
        return _choice(DISCARDS[values.cheapest(view.hand)])
    if verb == "trade":
        points = values.points_of_trades([read_move(text).matches for text in legal[:-1]])
        return _choice(legal[points.index(most)] if (most := max(points)) > 0 else "skip")
    appeals = [_appeal(values, read_move(text)) for text in legal if text.startswith(verb)]
    return _choice(legal[appeals.index(max(appeals))])


greedy = WithShortcut(_greedy, _obvious)


@cache
def _choice(move: str) -> Choice:
    return Choice(move, _REASONS[read_move(move).verb])


def _appeal(values: Values, move: Move) -> tuple[int, ...]:
    """How a move compares with others of its kind."""
    verb, cards, number, matches = move
    seat = values.seat
    match verb:
        case "match":
            return values.step(seat, matches[0].rank), STRENGTHS.index(matches[0].strength)
        case "take" if number:
            return values.step(seat, values.view.row[-number].rank), -number
        case "upgrade":
            return number != seat, values.step(seat, cards[0].rank)
        case _:
            return (values.view.scores[(number or 0) - 1],)
