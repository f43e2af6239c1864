"""Who plays in each seat: a person, a named bot, or a function of the view."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cardengine import CardError, Text, msg
from cardengine.bots import bot_names
from cardengine.errors import listed, quoted

PERSON = "person"

Player = str | Callable[[Any], Any]


@dataclass(frozen=True)
class Seats:
    game_name: str
    names: tuple[str, ...] = ()
    """Who sits in each seat, seat 1 first. A function goes by its key in `functions`."""
    functions: dict[str, Callable[[Any], Any]] = field(default_factory=dict)

    @property
    def choices(self) -> list[str]:
        bots = () if self.game_name == "war" else bot_names(self.game_name)
        return [PERSON, *bots, *self.functions]

    @property
    def people(self) -> list[int]:
        return [seat for seat, name in enumerate(self.names, start=1) if name == PERSON]

    def is_person(self, seat: int | None) -> bool:
        return seat in self.people

    def bot(self, seat: int) -> Player:
        name = self.names[seat - 1]
        return self.functions.get(name, name)

    def taken_by(self, players: Sequence[Player], count: int) -> "Seats":
        """The same table with other players. Functions that sat here before can be chosen again by name."""
        players = listed(players, "seats")
        if len(players) != count:
            raise CardError(
                msg("This game has {count} seats, but {given} were filled.", count=count, given=len(players))
            )
        functions, names = dict(self.functions), []
        for seat, player in enumerate(players, start=1):
            if callable(player):
                names.append(f"python-{seat}")
                functions[names[-1]] = player
            elif isinstance(player, str) and player.strip().lower() in self.choices:
                names.append(player.strip().lower())
            else:
                raise CardError(
                    msg(
                        "Seat {seat} cannot be {player}. Choose from: {choices}.",
                        seat=seat,
                        player=quoted(player),
                        choices=self.choices,
                    )
                )
        return replace(self, names=tuple(names), functions=functions)

    def label(self, name: str) -> Text:
        if name == PERSON:
            return msg("A person")
        return msg("Your Python function") if name in self.functions else msg("Bot: {name}", name=name)

    def name_of(self, seat: int) -> Text:
        name = self.names[seat - 1]
        if name == PERSON:
            alone = len(self.people) == 1
            return msg("Seat {seat} (you)", seat=seat) if alone else msg("Seat {seat}", seat=seat)
        if name in self.functions:
            return msg("Seat {seat} (bot)", seat=seat)
        return msg("Seat {seat} ({name} bot)", seat=seat, name=name)
