"""Split's events, told in sentences."""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile

from cardengine import Text, msg, plural
from cardengine.events import Event

Names = Callable[[int], Text]


def sentences(events: Iterable[Event], name_of: Names) -> list[Text]:
    return [sentence for event in events if (sentence := _tell(event, name_of))]


def done_to(seat: int | None, log: Sequence[Event]) -> list[Event]:
    """What others did to a seat's matches and pad since its last turn. It is easy to miss at the time."""
    since = takewhile(lambda event: event.seat != seat and event.kind != "deal", reversed(log))
    return [event for event in since if event.other_seat == seat][::-1]


def round_ending(went_out: int | None, name_of: Names) -> Text:
    if went_out is None:
        return msg("The last card of the pile was drawn, so the round is over.")
    return msg("{player} went out, so the round is over.", player=name_of(went_out))


def _tell(event: Event, name_of: Names) -> Text | None:
    if event.seat is None:
        return None
    player = name_of(event.seat)
    other = name_of(event.other_seat or event.seat)
    match event.kind:
        case "deal":
            return msg("{player} deals round {round}.", player=player, round=event.number)
        case "draw":
            return msg("{player} draws from the pile.", player=player)
        case "take":
            return plural(
                "{player} takes {card} from the row.",
                "{player} takes {n} cards from the row, down to {card}.",
                event.number,
                player=player,
                card=event.cards[0],
            )
        case "match":
            return _tell_match(event, player)
        case "upgrade":
            return _tell_upgrade(event, player, other)
        case "penalize":
            return msg("{player} gives {other} a negative box.", player=player, other=other)
        case "trade":
            mine, theirs = event.matches
            return msg(
                "{player} trades {mine} to {other} for {theirs}.",
                player=player,
                other=other,
                mine=mine,
                theirs=theirs,
            )
        case "skip":
            return msg("{player} skips the bonus.", player=player)
        case "no_trade":
            return msg("No trade is possible, so the bonus is passed over.")
        case "discard":
            return msg("{player} discards {card}.", player=player, card=event.cards[0])
        case "go_out":
            return msg("{player} goes out!", player=player)
        case "done":
            return msg("{player} is done.", player=player)
        case _:
            return None


def _tell_upgrade(event: Event, player: Text, owner: Text) -> Text:
    old, new = event.matches
    if event.other_seat == event.seat:
        return msg("{player} upgrades {old} to {new}.", player=player, old=old, new=new)
    return msg(
        "{player} upgrades {old}, a match of {owner}, to {new}.", player=player, owner=owner, old=old, new=new
    )


def _tell_match(event: Event, player: Text) -> Text:
    match = event.matches[0]
    if match.strength == "weak":
        return msg("{player} lays a weak match, {match}.", player=player, match=match)
    if match.strength == "strong":
        return msg("{player} lays a strong match, {match}.", player=player, match=match)
    return msg("{player} lays a perfect match, {match}.", player=player, match=match)
