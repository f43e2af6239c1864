"""The menus from which a page builds an event or a condition, as a sentence of comparisons."""

from collections.abc import Iterator
from typing import NotRequired, TypedDict

from cardengine.text import Text, msg
from cardwidgets.activities.lab.conditions import (
    MOST_COMPARISONS,
    SIGN_LABELS,
    Compound,
    Proposition,
    clauses_of,
)
from cardwidgets.activities.lab.decks import KINDS
from cardwidgets.activities.lab.experiment import Experiment
from cardwidgets.activities.lab.measures import COUNT_NAMES, OF_TARGET, Measure

_MOST_PLACES = 13


class Fact(TypedDict):
    name: str
    label: Text
    group: Text
    sign: str
    value: int | str
    """With `sign`, what a new clause about it starts with."""
    outcomes: NotRequired[list[tuple[str, Text]]]


class Clause(TypedDict):
    joint: str
    name: str
    sign: str
    value: int | str


class Menus(TypedDict):
    facts: list[Fact]
    signs: list[tuple[str, Text]]
    clauses: list[Clause]
    """None of them if the menus cannot say the sentence, as it needs brackets."""
    opposite: bool
    reads: Text | str | None
    most: int


def menus_for(experiment: Experiment, sentence: Proposition | None) -> Menus:
    opposite = isinstance(sentence, Compound) and sentence.word == "not"
    inner = sentence.parts[0] if opposite and isinstance(sentence, Compound) else sentence
    clauses = list(clauses_of(inner)) if inner and "(" not in inner.text else []
    facts = list(_facts(experiment, {each.name for _, each in clauses}))
    return {
        "facts": facts,
        "signs": list(SIGN_LABELS.items()),
        "clauses": [
            {"joint": joint, "name": each.name, "sign": each.sign, "value": each.outcome}
            for joint, each in clauses
        ],
        "opposite": opposite and bool(clauses),
        "reads": sentence and sentence.label,
        "most": MOST_COMPARISONS,
    }


def first_test(measure: Measure) -> tuple[str, int | str]:
    """A sign and a value to start from."""
    if not measure.numbers:
        return "=", measure.name_of(next(iter(measure.named)))
    number = 100 if len(measure.numbers) > 1000 else min(max(1, measure.numbers[0]), measure.numbers[-1])
    return "=" if measure.narrow else ">=", number


def _facts(experiment: Experiment, in_use: set[str]) -> Iterator[Fact]:
    whole, counts, single = msg("All the cards"), msg("How many are…"), msg("Single cards")
    measures, cards = experiment.facts
    groups: dict[Text, list[Fact]] = {whole: [], counts: [], single: []}
    for place in range(1, cards + 1):
        if place <= _MOST_PLACES or place == cards or f"card_{place}" in in_use:
            fact: Fact = {
                "name": f"card_{place}",
                "label": msg("Card {number}", number=place),
                "group": single,
                "sign": "=",
                "value": "ace",
                "outcomes": [(name, kind.one) for name, kind in KINDS.items()],
            }
            groups[single].append(fact)
    # Pairs come first, as they are what most people come to ask about.
    for name in sorted(measures, key=lambda name: name != "pairs"):
        # The counts and the single cards say all that these do, with no target to choose.
        if name in OF_TARGET and not experiment.game and name not in in_use:
            continue
        measure = measures[name]
        group = single if len(measure.places) > 0 and not measure.numbers else whole
        if experiment.game:
            group = experiment.game.title
        elif name in COUNT_NAMES:
            group = counts
        sign, value = first_test(measure)
        fact = {"name": name, "label": measure.label, "group": group, "sign": sign, "value": value}
        if not measure.numbers:
            fact["outcomes"] = list(measure.named.values())
        groups.setdefault(group, []).append(fact)
    for facts in groups.values():
        yield from facts
