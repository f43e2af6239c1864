"""Reading a number as learners write it."""

import re
from fractions import Fraction
from typing import NamedTuple

from cardengine import CardError, msg

_SIGNS = str.maketrans({"−": "-", "–": "-", "½": " 1/2", "¼": " 1/4", "¾": " 3/4"})
_DIGITS = r"[0-9]{1,15}"
_OUT_OF = "/|÷|in|of|out of|de|de cada|en|entre|sa|sa bawat|cikin|a cikin|daga cikin"
"""In each of the product's languages. "3 to 48" is left out: it gives odds, not a chance."""
_RATIO = re.compile(rf"(-?{_DIGITS}) ?(?:{_OUT_OF}) ?({_DIGITS})")
_MIXED = re.compile(rf"({_DIGITS}) ({_DIGITS})/({_DIGITS})")
_DECIMAL = re.compile(rf"([-+]?)({_DIGITS})?(?:[.,]({_DIGITS}))? ?(%)?")
_ABOUT = (
    "about|roughly|around|aproximadamente|alrededor de|cerca de|unos|unas|"
    "mga|halos|humigit-kumulang|kusan|kimanin"
)
_THINGS = (
    "battles?|box(?:es)?|cards?|decks?|games?|halves|match(?:es)?|points?|ties?|trials?|ways?|wins?|"
    "batallas?|casillas?|cartas?|barajas?|partidas?|mitades|parejas?|puntos?|empates?|ensayos?|"
    "formas?|maneras?|victorias?|"
    "laban|kahon|baraha|deck|laro|kabiyak|tugma|puntos|tabla|paraan|panalo|"
    "karawa|akwati|akwatuna|kati|katuna|wasa|wasanni|ɓari|haɗi|haɗe-haɗe|maki|canjaras|gwaji|hanya|hanyoyi"
)
"""What a lesson counts, in each of the product's languages. Hausa puts the thing before the number."""
_PADDING = re.compile(
    rf"^(?:(?:{_THINGS}) )?(?:(?:{_ABOUT}|[=≈~]) ?)?(?:(?:{_THINGS}) )?| (?:na )?(?:{_THINGS})$"
)
_SUM = re.compile(r"[0-9/ ()]+(?:[-+*x×^][0-9/ ()]+)+")
_THOUSANDS = re.compile(r"(?<![0-9.,])[1-9][0-9]{0,2}(?:[, ][0-9]{3})+(?![0-9])")


class Typed(NamedTuple):
    value: Fraction
    rounding: Fraction = Fraction(0)
    """How far a decimal may lie from the number that it was rounded from."""

    def is_rounded(self, exact: Fraction) -> bool:
        """Whether this is a fraction written as a decimal, to two significant figures or more."""
        close = abs(self.value - exact) <= self.rounding
        return close and exact.denominator > 1 and abs(self.value) >= 20 * self.rounding


def read_number(text: str, *, in_percent: bool = False) -> Typed:
    """70, −5, 1,000, 0.06, 0,06, 6%, 3/51 or 3 in 51. `in_percent` gives the result as a percentage."""
    text = " ".join(text.lower().translate(_SIGNS).split())
    text = _PADDING.sub("", text)
    text = _THOUSANDS.sub(lambda found: re.sub("[, ]", "", found[0]), text.replace("- ", "-"))
    if (ratio := _RATIO.fullmatch(text)) and int(ratio[2]):
        return Typed(Fraction(int(ratio[1]), int(ratio[2])) * (100 if in_percent else 1))
    if (mixed := _MIXED.fullmatch(text)) and int(mixed[2]) < int(mixed[3]) and not in_percent:
        return Typed(int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])))
    if (decimal := _DECIMAL.fullmatch(text)) and (decimal[2] or decimal[3]):
        sign, whole, places, percent = decimal.groups("")
        last_place = Fraction(1, 10 ** len(places) * (100 if percent and not in_percent else 1))
        return Typed(int(sign + whole + places) * last_place, last_place / 2)
    if _SUM.fullmatch(text):
        raise CardError(msg("Now work that out, and type it as one number or fraction."))
    raise CardError(msg("Type a number in digits, such as 12, 0.5, 3/4 or 20%."))
