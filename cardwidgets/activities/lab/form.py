"""An experiment's settings as the fields of a form, and what changing a field does."""

from collections.abc import Iterator, Mapping
from typing import Any

from cardengine.bots import bot_names
from cardengine.bots.players import BOT_LABELS
from cardengine.bots.strategy import PICK_LABELS, SITUATION_LABELS, STRATEGIES
from cardengine.errors import CardError, quoted, whole_number
from cardengine.rng import MAX_SEED
from cardengine.rules import HOUSE_RULES
from cardengine.text import Text, msg
from cardwidgets.activities.lab.conditions import SIGN_LABELS, Condition, measure_named
from cardwidgets.activities.lab.decks import DECK_LABELS, KINDS, MAX_DECK
from cardwidgets.activities.lab.experiment import ASKING, MAX_DRAWS, SOURCE_LABELS, Experiment
from cardwidgets.activities.lab.measures import OF_TARGET, Measure
from cardwidgets.activities.lab.wording import EVERY_CARD, OWN_STRATEGY

Field = dict[str, Any]
Options = dict[Any, Text]

SETTINGS = (
    "source",
    "deck",
    "draws",
    "replace",
    "until",
    "target",
    "mystery",
    "rules",
    "deal",
    "bots",
    *ASKING,
)
SHARED = ("source", "target", "measure", "by", "event", "bots.count")
"""Experiments on the same axes agree on these."""
_MOST_WARS_TO_WIN = 20


def _choice(name: str, label: Text, value: object, options: Mapping[Any, Text | str]) -> Field:
    listed = [{"value": value, "label": label} for value, label in options.items()]
    return {"kind": "choice", "name": name, "label": label, "value": value, "options": listed}


def _number(name: str, label: Text, value: object, low: int, high: int, kind: str = "number") -> Field:
    return {"kind": kind, "name": name, "label": label, "value": value, "min": low, "max": high}


def _check(name: str, label: Text, value: bool) -> Field:
    return {"kind": "check", "name": name, "label": label, "value": value}


def fields_of(experiment: Experiment) -> Iterator[Field]:
    yield _choice("source", msg("One trial"), experiment.source, SOURCE_LABELS)
    yield from _draw_fields(experiment) if experiment.source == "draw" else _game_fields(experiment)
    measures, condition = experiment.measures, experiment.condition
    labels: Options = {name: measure.label for name, measure in measures.items()}
    if set(experiment.used) & set(OF_TARGET):
        kinds = {name: kind.many for name, kind in KINDS.items()}
        yield _choice("target", msg("Look for"), experiment.target, kinds)
    yield _choice("measure", msg("Measure"), experiment.measure, labels)
    yield from _test_fields("event", msg("Estimate"), experiment.measured, experiment.followed)
    narrow: Options = {
        name: labels[name] for name in labels if measures[name].narrow and name != experiment.measure
    }
    yield _choice("by", msg("Group the trials by"), experiment.by, {None: msg("Nothing"), **narrow})
    options = {None: msg("Count every trial"), **labels}
    yield _choice("given.measure", msg("Condition"), condition and condition.name, options)
    if condition:
        yield from _test_fields("given", msg("Count a trial if it"), condition.measure, condition)


def _test_fields(name: str, label: Text, measure: Measure, test: Condition | None) -> Iterator[Field]:
    if not measure.numbers:
        outcomes = dict(measure.named.values())
        label = msg("Estimate the chance of") if name == "event" else msg("Count only")
        yield _choice(f"{name}.value", label, test and test.outcome, outcomes)
        return
    signs: dict[str | None, Text] = dict(SIGN_LABELS.items())
    if name == "event":
        chances = {sign: msg("The chance that it {test}…", test=words) for sign, words in signs.items()}
        signs = {None: msg("The mean"), **chances}
    yield _choice(f"{name}.sign", label, test and test.sign, signs)
    if test:
        value = test.code if test.code not in measure.named else None
        about = msg("Number for the estimate") if name == "event" else msg("Number for the condition")
        yield _number(f"{name}.value", about, value, min(0, measure.numbers[0]), 999_999)


def _draw_fields(experiment: Experiment) -> Iterator[Field]:
    named = experiment.deck if experiment.deck in DECK_LABELS else "own"
    options = DECK_LABELS | ({"own": msg("Your own deck")} if named == "own" else {})
    if experiment.mystery:
        hidden = _choice("deck", msg("Deck"), "mystery", {"mystery": msg("Mystery deck"), **DECK_LABELS})
        yield hidden | {"kind": "deck", "cards": [], "max": MAX_DECK}
    else:
        yield _choice("deck", msg("Deck"), named, options) | {
            "kind": "deck",
            "cards": experiment.cards,
            "max": MAX_DECK,
        }
        yield _check("mystery", msg("Hide the deck to make a mystery"), False)
    untils: Options = {name: msg("Until {card} comes", card=kind.one) for name, kind in KINDS.items()}
    ways = {None: msg("A fixed number of cards"), "pair": msg("Until a rank repeats"), **untils}
    yield _choice("until", msg("Draw"), experiment.until, ways)
    if not experiment.until:
        most = (
            MAX_DRAWS if experiment.replace or experiment.mystery else min(MAX_DRAWS, len(experiment.cards))
        )
        yield _number("draws", msg("Cards to draw"), experiment.draws, 1, most)
    yield _check("replace", msg("Put each card back before the next"), experiment.replace)


def _game_fields(experiment: Experiment) -> Iterator[Field]:
    if experiment.source == "split":
        yield _number("bots.count", msg("Players"), len(experiment.bots), 2, 6, "slider")
    for index, bot in enumerate(experiment.bots):
        names = {name: BOT_LABELS[name] for name in bot_names(experiment.source)}
        if experiment.source == "arneson":
            names["own"] = OWN_STRATEGY
        seat = msg("Seat {seat}", seat=index + 1)
        yield _choice(f"bots.{index}", seat, bot if isinstance(bot, str) else "own", names)
        if isinstance(bot, Mapping):
            for situation, pick in bot.items():
                field = _choice(f"bots.{index}.{situation}", SITUATION_LABELS[situation], pick, PICK_LABELS)
                yield field | {"within": seat}
    for name, value in experiment.house_rules.as_dict().items():
        rule = HOUSE_RULES[name]
        if rule.choices:
            yield _choice(f"rules.{name}", rule.label, value, rule.choices)
        elif rule.may_be_none:
            numbers = {n: str(n) for n in sorted({*range(1, _MOST_WARS_TO_WIN + 1), value or 1})}
            yield _choice(f"rules.{name}", rule.label, value, {None: EVERY_CARD, **numbers})
        else:
            yield _number(f"rules.{name}", rule.label, value, rule.lowest, rule.highest, "slider")
    if experiment.source != "split":
        field = _number("deal", msg("Always use the deal of this seed"), experiment.deal, 0, MAX_SEED)
        yield field | {"placeholder": msg("A new deal each game")}


def with_field(experiment: Experiment, name: str, value: Any) -> Experiment:
    """The experiment after one change. A question that no longer fits the trials is dropped."""
    if name == "source":
        return experiment if value == experiment.source else Experiment(value)
    changes = _changes(experiment, name, value)
    question = {setting: getattr(experiment, setting) for setting in ASKING}
    result = experiment.changed(**{**dict.fromkeys(ASKING), **changes})
    if name == "measure":
        question |= {"event": None, "by": None if question["by"] == value else question["by"]}
    if name == "until" and result.until and not experiment.until:
        question |= {"measure": None, "event": None}
    for setting, earlier in question.items():
        if setting not in changes and (setting != "event" or result.measure == experiment.measure):
            try:
                result = result.changed(**{setting: earlier})
            except CardError:
                continue
    return result


def _changes(experiment: Experiment, name: str, value: Any) -> dict[str, Any]:
    setting, _, part = name.partition(".")
    if setting == "rules" and part:
        return {"rules": {**experiment.rules, part: value}}
    if setting == "bots" and part:
        return {"bots": _bots(experiment, part, value)}
    if setting == "given" and part:
        test = _test(experiment, experiment.condition, part, value)
        about = value if part == "measure" else experiment.condition and experiment.condition.name
        return {"given": test and f"{about} {test}"}
    if setting == "event" and part in ("sign", "value"):
        return {"event": _test(experiment, experiment.followed, part, value), "measure": experiment.measure}
    if name == "event":
        return {"event": value, "measure": experiment.measure}
    if name == "deck":
        return {"deck": value, "mystery": False, "limit": None}
    if name not in SETTINGS:
        raise CardError(msg("There is no setting called {name}.", name=quoted(name)))
    return {name: value}


def _test(experiment: Experiment, earlier: Condition | None, part: str, value: Any) -> str | None:
    """A condition's sign and value, after one of its three fields has changed."""
    if value is None and part != "value":
        return None
    if part == "value":
        return f"{earlier.sign if earlier and earlier.measure.numbers else '='} {value}"
    if part == "sign" and earlier and earlier.code not in earlier.measure.named:
        return f"{value} {earlier.code}"
    measure = measure_named(value, experiment.measures) if part == "measure" else experiment.measured
    if not measure.numbers:
        return f"= {measure.name_of(next(iter(measure.named)))}"
    sign = value if part == "sign" else "=" if measure.narrow else ">="
    number = 100 if len(measure.numbers) > 1000 else min(max(1, measure.numbers[0]), measure.numbers[-1])
    return f"{sign} {number}"


def _bots(experiment: Experiment, part: str, value: Any) -> list[Any]:
    bots = list(experiment.bots)
    if part == "count":
        return (bots + ["greedy"] * 6)[: whole_number(value, msg("The number of players"), 2, 6)]
    seat, _, situation = part.partition(".")
    if seat not in map(str, range(len(bots))):
        raise CardError(msg("There is no setting called {name}.", name=quoted(f"bots.{part}")))
    bot = bots[int(seat)]
    if experiment.source == "arneson" and (situation or value == "own"):
        menus = dict(bot) if isinstance(bot, Mapping) else STRATEGIES[str(bot)].as_dict()
        value = {**menus, situation: value} if situation else menus
    bots[int(seat)] = value
    return bots
