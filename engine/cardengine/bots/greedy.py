"""Split's `greedy` bot, which takes whatever scores at once and never looks ahead."""

from cardengine.bots.choice import Choice
from cardengine.cards import RANK_NAMES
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
    move = max(map(parse_move, view.legal_moves), key=lambda move: _appeal(view, move))
    return Choice(str(move), _REASONS[move.verb])


def _appeal(view: SplitView, move: Move) -> tuple[int, ...]:
    """The kind of move comes first, then the points that it brings."""
    number = move.number or 0
    match move.verb:
        case "match":
            return 3, _step(view, move.matches[0].rank), STRENGTHS.index(move.matches[0].strength)
        case "upgrade":
            return 2, number != view.seat, _step(view, move.cards[0].rank)
        case "take":
            return 2, _step(view, view.row[-number].rank), -number
        case "trade":
            mine, theirs = (match.rank for match in move.matches)
            gain = _step(view, theirs) - _step(view, mine, -1) if mine != theirs else 0
            return (2, gain) if gain > 0 else (0,)
        case "penalize":
            return 1, view.scores[number - 1]
        case "discard":
            return 1, -_step(view, move.cards[0].rank)
        case "draw":
            return 1, 1
        case _:
            return 1, 0


def _step(view: SplitView, rank: int, offset: int = 0) -> int:
    """What this seat's next match of a rank adds to its pad; or, with an offset of -1, what its last added."""
    place = (view.seat or 0) - 1
    boxes = view.pad.rows[RANK_NAMES[rank]]
    count = view.marks[place].rows.get(RANK_NAMES[rank], 0) + offset
    count += sum(match.rank == rank for match in view.matches[place])
    return boxes[count + 1] - boxes[count] if count + 1 < len(boxes) else 0
