"""The counting behind a draw's exact answer, in words."""

from math import comb, perm

from cardengine.text import Text, msg, plural
from cardwidgets.activities.lab.counting import places_of, sees_whole_hand
from cardwidgets.activities.lab.exact import chance_of_condition, draw_of, exact_value, leaves_of
from cardwidgets.activities.lab.experiment import Experiment

_MOST_FACTORS = 5
_TOO_LONG_TO_READ = 10**24


def working(experiment: Experiment) -> list[Text]:
    value = exact_value(experiment)
    if value is None or experiment.game or experiment.until:
        return []
    draw, measures = draw_of(experiment), leaves_of(experiment.asked)
    size, places = len(draw.deck), places_of(draw, measures)
    cards = draw.cards if sees_whole_hand(measures) else len(places)
    factors = _product([size - (0 if draw.replace else drawn) for drawn in range(cards)])
    total = size**cards if draw.replace else perm(size, cards)
    if cards == 1:
        said = [msg("There are {total:,} cards, each as likely as any other.", total=total)]
    elif places or draw.replace:
        said = [
            msg(
                "There are {sum} = {total:,} equally likely ways to draw the {cards} cards that matter.",
                sum=factors,
                total=total,
                cards=cards,
            )
        ]
    else:
        total = comb(size, cards)
        factors = f"({factors}) ÷ ({_product(list(range(cards, 0, -1)))})"
        said = [msg("There are {sum} = {total:,} equally likely hands.", sum=factors, total=total)]
    if total >= _TOO_LONG_TO_READ:
        return []
    if experiment.sieve:
        total = int(total * chance_of_condition(experiment))
        said.append(
            plural("Of those, {n:,} meets the condition.", "Of those, {n:,} meet the condition.", total)
        )
    if event := experiment.followed:
        said.append(
            msg(
                "{event}: {hits:,} of the {of:,}.",
                event=event.label,
                hits=int(value * total),
                of=total,
            )
        )
    else:
        said.append(
            msg(
                "Their numbers add up to {sum:,}, and the mean is that divided by {of:,}.",
                sum=int(value * total),
                of=total,
            )
        )
    return said


def _product(factors: list[int]) -> str:
    shown = [*factors[:2], "…", factors[-1]] if len(factors) > _MOST_FACTORS else factors
    return " × ".join(map(str, shown))
