"""An experiment as plain data: where trials come from, and what is asked of them."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, fields
from functools import cached_property
from typing import Any, Self

from cardengine.bots import Strategy
from cardengine.bots.players import bot_name, checked_bot
from cardengine.cards import Card
from cardengine.errors import CardError, keyed, listed, whole_number
from cardengine.rng import checked_seed
from cardengine.rules import Rules, SplitRules, WarRules
from cardengine.text import Text, msg
from cardwidgets.activities.fields import read_bool, read_choice, read_str
from cardwidgets.activities.lab.conditions import Condition, measure_named, parse_condition
from cardwidgets.activities.lab.decks import KINDS, cards_of, checked_deck
from cardwidgets.activities.lab.measures import Measure, draw_measures, split_measures, war_measures

MAX_DRAWS = 200
MAX_TRIALS = 1_000_000
SOURCE_LABELS = {
    "draw": msg("Draw cards"),
    "war": msg("War"),
    "arneson": msg("Arneson's War"),
    "split": msg("Split"),
}
ASKING = ("measure", "by", "given", "event")
"""The settings that change what is asked of the trials, and not the trials themselves."""
_OWN_SETTINGS = {
    "draw": ("deck", "draws", "replace", "until", "target", "mystery"),
    "war": ("rules", "deal"),
    "arneson": ("rules", "deal", "bots"),
    "split": ("rules", "bots"),
}
_USUAL_BOTS = {"arneson": ("saver", "random"), "split": ("greedy", "greedy")}


@dataclass(frozen=True, repr=False)
class Experiment:
    """A kind of trial and what to measure: `Experiment("war", measure="winner", given="aces = 3")`."""

    source: str = "draw"
    """`draw`, `war`, `arneson` or `split`."""
    _: KW_ONLY
    deck: str | Sequence[str] = "standard"
    """`standard`, `split`, or any cards."""
    draws: int = 2
    replace: bool = False
    until: str | None = None
    """Draw until this kind of card comes, or until a `pair`, in place of a fixed number."""
    target: str = "ace"
    """The kind of card that `count`, `any`, `first`, `last` and `before` look for."""
    mystery: bool = False
    rules: Mapping[str, Any] = field(default_factory=dict)
    deal: int | None = None
    """Every game starts from the deal of this seed."""
    bots: Sequence[str | Strategy | Mapping[str, str]] = ()
    measure: str = ""
    by: str | None = None
    """A second measure, which sorts the trials into groups."""
    given: str | None = None
    """Only trials that meet this condition are counted."""
    event: str | int | None = None
    """The outcome whose chance is estimated. By default the first named one, or else a number's mean."""
    limit: int | None = None
    label: Text | str | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        read_choice({"source": self.source}, "source", SOURCE_LABELS)
        self._check_belonging()
        self._set(self._checked_draw() if self.source == "draw" else self._checked_game())
        self._set({"measure": self.measure or next(iter(self.measures))})
        measure_named(self.measure, self.measures)
        if self.by is not None and not measure_named(self.by, self.measures).narrow:
            raise CardError(msg("{name} has too many outcomes to sort trials into groups.", name=self.by))
        if self.condition:
            self._set({"given": f"{self.condition.name} {self.condition.test}"})
        if self.event is not None and self.followed:
            self._set({"event": self.followed.test})
        if self.limit is not None:
            self._set({"limit": whole_number(self.limit, "limit", 1, MAX_TRIALS)})
        if not isinstance(self.label, Text):
            read_str(vars(self), "label", 80, default=None)

    @classmethod
    def from_dict(cls, settings: object) -> Self:
        return cls(**keyed(settings, msg("An experiment"), list(_DEFAULTS)))

    def as_dict(self) -> dict[str, Any]:
        """The settings that differ from their defaults, as JSON data."""
        settings = {**self.settings, "label": self.label and str(self.label)}
        changed = {name: value for name, value in settings.items() if value != _DEFAULTS[name]}
        return dict(json.loads(json.dumps({"source": self.source, **changed})))

    def changed(self, **changes: Any) -> Self:
        return self.from_dict({**self.settings, **changes})

    @property
    def settings(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _DEFAULTS}

    @cached_property
    def key(self) -> str:
        """The same for any two experiments whose results may be pooled."""
        settings = self.as_dict() | {"event": self.followed and self.followed.test}
        for name in ("label", "limit", "mystery"):
            settings.pop(name, None)
        return hashlib.sha256(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:12]

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        shown = self.as_dict() | ({"deck": ...} if self.mystery else {})
        source = repr(shown.pop("source"))
        return f"Experiment({', '.join([source, *(f'{name}={value!r}' for name, value in shown.items())])})"

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        return cards_of(str(self.deck))

    @property
    def most_draws(self) -> int:
        if not self.until:
            return self.draws
        return MAX_DRAWS if self.replace else len(self.cards)

    @property
    def house_rules(self) -> Rules:
        return (SplitRules if self.source == "split" else WarRules).from_dict(self.rules)

    @cached_property
    def measures(self) -> Mapping[str, Measure]:
        if self.source == "draw":
            return draw_measures(self.most_draws, self.target, bool(self.until))
        return split_measures(len(self.bots)) if self.source == "split" else war_measures()

    @property
    def measured(self) -> Measure:
        return self.measures[self.measure]

    @property
    def used(self) -> list[str]:
        """The names of the measures that each trial needs."""
        return list(
            dict.fromkeys(filter(None, [self.measure, self.by, self.condition and self.condition.name]))
        )

    @cached_property
    def condition(self) -> Condition | None:
        return None if self.given is None else parse_condition(self.given, self.measures)

    @cached_property
    def followed(self) -> Condition | None:
        """The event, or None when it is the mean that is estimated."""
        if self.event is not None:
            return parse_condition(self.event, self.measures, about=self.measure)
        return None if self.measured.numbers else parse_condition(self.measure, self.measures)

    def _set(self, values: Mapping[str, Any]) -> None:
        vars(self).update(values)

    def _check_belonging(self) -> None:
        others = {name for names in _OWN_SETTINGS.values() for name in names} - {*_OWN_SETTINGS[self.source]}
        for name in sorted(others):
            if getattr(self, name) != _DEFAULTS[name]:
                raise CardError(
                    msg("A {source} experiment has no setting {name}.", source=self.source, name=name)
                )

    def _checked_draw(self) -> dict[str, Any]:
        given = vars(self)
        deck, replace = checked_deck(self.deck), read_bool(given, "replace")
        until = read_choice(given, "until", [*KINDS, "pair"], default=None)
        draws = whole_number(self.draws, msg("The number of cards to draw"), 1, MAX_DRAWS)
        if not (until or replace) and draws > len(cards_of(deck)):
            raise CardError(msg("The deck is too small to give {n} cards without replacement.", n=draws))
        return {
            "deck": deck,
            "draws": _DEFAULTS["draws"] if until else draws,
            "target": read_choice(given, "target", KINDS),
            "mystery": read_bool(given, "mystery"),
        }

    def _checked_game(self) -> dict[str, Any]:
        keyed(self.rules, "rules")
        rules = self.house_rules
        usual = type(rules)().as_dict()
        bots = listed(self.bots, "bots") or _USUAL_BOTS.get(self.source, ())
        if self.source == "arneson" and len(bots) != 2:
            raise CardError(msg("Arneson's War needs two bots, not {n}.", n=len(bots)))
        if self.source == "split":
            whole_number(len(bots), msg("The number of bots"), 2, 6)
        return {
            "rules": {name: value for name, value in rules.as_dict().items() if value != usual[name]},
            "deal": None if self.deal is None else checked_seed(self.deal),
            "bots": tuple(map(self._bot_as_data, bots)),
        }

    def _bot_as_data(self, given: object) -> str | Mapping[str, str]:
        bot = checked_bot(self.source, given)
        if isinstance(bot, Strategy):
            # A strategy given by its menus stays one, even when it plays just as a named bot does.
            return bot_name(bot) if isinstance(given, str) else bot.as_dict()
        if isinstance(bot, str):
            return bot
        raise CardError(msg("An experiment is plain data, so its bot cannot be a function. Use simulate()."))


_DEFAULTS: dict[str, Any] = {setting.name: setting.default for setting in fields(Experiment)} | {"rules": {}}
