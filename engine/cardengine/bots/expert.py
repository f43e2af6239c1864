"""Split's `expert` bot, which weighs each legal move by the points that it gains on the other players.

It uses no chance and no clock, and knows only what its own view shows. `advice` puts its choice into words.
"""

from collections import Counter
from functools import partial

from cardengine.bots.advice import reason_for
from cardengine.bots.choice import Choice
from cardengine.bots.values import Values
from cardengine.cards import RANK_NAMES, Card
from cardengine.matches import Match
from cardengine.moves import Move, parse_move
from cardengine.split.view import SplitView

# These weights were tuned on seeds below 10,000. The first two are in matches of average worth.
DRAW_WORTH = 0.3
ODD_CARD_WORTH = 0.3
KEEP_WEIGHT = 0.01
"""The share of a match that an odd card is worth for each unseen card of its rank."""
GIFT_WEIGHT = 0.5
"""How much it counts against a discard that the next player may hold its partner."""
SAFE_HAND = 3
"""A rival with fewer cards than this may go out at any moment."""
SAFE_PILE = 4
"""Cards for each player. With a smaller pile the round may end before the next turn."""


def expert(view: SplitView) -> Choice:
    values = Values(view)
    moves = [parse_move(move) for move in view.legal_moves]
    if view.phase == "draw":
        best = _best_opening(values, moves)
    elif view.phase in ("play", "last_chance"):
        best = _best_play(values, moves)
    else:
        best = max(moves, key=partial(_bonus_worth, values))
    return Choice(str(best), reason_for(values, best))


def _average_match(values: Values) -> float:
    """The scale of this pad, so that the weights suit any."""
    return sum(abs(values.step(values.seat, rank)) for rank in RANK_NAMES) / len(RANK_NAMES)


def _best_opening(values: Values, moves: list[Move]) -> Move:
    draw, *takes = moves
    if not takes:
        return draw
    view, scale = values.view, _average_match(values)
    # Odd cards find partners while there is time, and cost negative boxes when there is not.
    odd_card = ODD_CARD_WORTH * scale if _has_time(values) else -view.pad.negative
    cards = {rank: values.held(rank) for rank in RANK_NAMES}
    by_rank = {rank: values.worth_now(rank, held) for rank, held in cards.items()}
    in_hand = sum(by_rank.values())
    worth_of_taking, odd_cards = [0.0], 0
    for card in reversed(view.row):
        cards[card.rank].append(card)
        odd_cards += 1 if len(cards[card.rank]) % 2 else -1
        by_rank[card.rank] = values.worth_now(card.rank, cards[card.rank])
        worth_of_taking.append(sum(by_rank.values()) - in_hand + odd_card * odd_cards)
    take = max(takes, key=lambda move: worth_of_taking[move.number or 0])
    # The pile's last card ends the round at once, with the hand unplayed.
    drawing = DRAW_WORTH * scale + odd_card if view.pile_size > 1 else -in_hand - view.pad.negative
    return take if worth_of_taking[take.number or 0] > drawing else draw


def _has_time(values: Values) -> bool:
    """Whether this seat can expect another turn in the round."""
    view = values.view
    return (
        view.phase != "last_chance"
        and view.pile_size >= SAFE_PILE * len(view.hand_sizes)
        and all(view.hand_sizes[rival - 1] >= SAFE_HAND for rival in values.rivals)
    )


def _best_play(values: Values, moves: list[Move]) -> Move:
    """Captures come first, then matches, then other upgrades, then the end of the turn."""
    endings = [move for move in moves if not move.matches]
    ranked = {
        move: (_match_appeal if move.verb == "match" else _upgrade_appeal)(values, move)
        for move in moves
        if move.matches
    }
    best = max(ranked, key=ranked.__getitem__, default=None)
    if best and (ranked[best][0] or not endings):
        return best
    return min(endings, key=lambda move: _discard_cost(values, move.cards[0]) if move.cards else 0)


def _match_appeal(values: Values, move: Move) -> tuple[int, float]:
    """How soon to lay a match (0 for not this turn), and its standing among those of equal urgency."""
    view, made = values.view, move.matches[0]
    points = values.step(values.seat, made.rank)
    bonus = _bonus_expected(values, made)
    odd_cards = sum(count % 2 for count in Counter(card.rank for card in view.hand).values())
    # A weak pair is safe in hand and may yet grow stronger, so it waits unless the round is near its end.
    waits = made.strength == "weak" and bonus <= 0 and odd_cards > 1 and _has_time(values)
    harms = points + 2 * view.pad.negative + bonus < 0
    return 0 if waits or harms else 2, bonus - points * values.risk(made)


def _upgrade_appeal(values: Values, move: Move) -> tuple[int, float]:
    view, card, old = values.view, move.cards[0], move.matches[0]
    made, pushed_out = old.upgrades[card]
    if move.number != values.seat and values.upgrades_move:
        worth = values.capture_worth(move.number or 0, card.rank)
        return 3 if worth >= 0 else 0, worth * (2 - values.risk(made))
    before = values.held(card.rank)
    after = [*before, pushed_out] if view.rules.displaced == "hand" else list(before)
    after.remove(card)
    worth = values.worth_now(card.rank, after) - values.worth_now(card.rank, before)
    if worth < 0:
        return 0, worth
    if move.number == values.seat:
        worth += values.step(values.seat, card.rank, -1) * (values.risk(old) - values.risk(made))
    return 1, worth


def _bonus_expected(values: Values, made: Match) -> float:
    view = values.view
    if view.phase == "last_chance":
        return 0
    if made.strength == "perfect":
        return view.pad.negative * values.rival_share
    if made.strength == "strong":
        return DRAW_WORTH * _average_match(values)
    return max(values.best_trade_on_table, values.best_trade(made, laid=False))


def _discard_cost(values: Values, card: Card) -> float:
    """What a discard gives up, and what it may give the next player."""
    view, seat, rank = values.view, values.seat, card.rank
    rival = seat % len(view.hand_sizes) + 1
    paired = len(values.held(rank)) % 2 == 0
    cost = values.step(seat, rank) * (1 if paired else KEEP_WEIGHT * values.unseen_of(rank))
    gift = values.rival_share * values.step(rival, rank)
    if values.upgrades_move and any(card in match.upgrades for match in view.matches[seat - 1]):
        return cost + gift + values.step(seat, rank, -1)
    if sum(other.rank == rank for other in view.row) % 2:
        return cost + gift
    return cost + gift * GIFT_WEIGHT * values.chance_held(rival, rank)


def _bonus_worth(values: Values, move: Move) -> tuple[float, float]:
    """The worth of one way to settle a bonus, and what decides between equals."""
    view, other = values.view, move.number or 0
    if move.verb == "penalize":
        return view.scores[other - 1], len(view.matches[other - 1])
    if move.verb == "draw":
        return 1 if view.hand and view.pile_size > 1 else -1, 0
    if move.verb == "skip":
        return 0, 1
    mine, theirs = move.matches
    worth = values.trade_worth(mine, other, theirs)
    if mine.rank != theirs.rank:
        if values.capturing_card(mine):
            worth += values.step(values.seat, mine.rank, -1) + values.rival_share * values.step(
                other, mine.rank
            )
        if values.capturing_card(theirs):
            worth -= max(0, values.capture_worth(other, theirs.rank))
    return worth, 0
