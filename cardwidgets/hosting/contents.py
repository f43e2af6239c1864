"""How the index groups the catalogue, and the routes through it that we suggest."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardengine import Text, msg
from cardwidgets.catalogue import Entry


@dataclass(frozen=True)
class Group:
    name: str
    title: Text
    about: Text
    entries: list[Entry]


_SECTIONS = {
    "table": (msg("Play a game"), msg("Sit down at a table, with a friend or against the computer.")),
    "rules": (msg("Learn the rules"), msg("One small step at a time, with the cards in front of you.")),
    "probability": (msg("Explore chance"), msg("Make a prediction, try it, then find out exactly why.")),
    "tool": (msg("Tools"), msg("For your own experiments, and for games with real cards.")),
    "other": (msg("More lessons"), msg("Added by your teacher.")),
}

_ROUTES = {
    "one-period": (
        msg("One period"),
        msg("Play a few battles, then find out how often a war comes."),
        ("play-war", "war-odds"),
    ),
    "three-periods": (
        msg("Three periods"),
        msg("From the rules of War to a simulation of whole games."),
        ("learn-war", "war-odds", "game-length"),
    ),
    "full-unit": (
        msg("A full unit"),
        msg("Twelve periods: both games, and all of the probability."),
        (
            *("learn-war", "war-odds", "ace-due", "game-length", "decided-at-the-deal"),
            *("war-with-choices", "luck-or-skill"),
            *("make-a-match", "split-turn", "keep-the-score", "match-odds", "rigged-deck"),
        ),
    ),
}


def sections(entries: Sequence[Entry]) -> list[Group]:
    """A group for each kind of entry that is present."""
    groups = [
        Group(kind, title, about, [entry for entry in entries if entry.kind == kind])
        for kind, (title, about) in _SECTIONS.items()
    ]
    return [group for group in groups if group.entries]


def routes(entries: Sequence[Entry]) -> list[Group]:
    """The suggested routes whose lessons are all present."""
    by_id = {entry.id: entry for entry in entries}
    return [
        Group(name, title, about, [by_id[stop] for stop in stops])
        for name, (title, about, stops) in _ROUTES.items()
        if by_id.keys() >= set(stops)
    ]
