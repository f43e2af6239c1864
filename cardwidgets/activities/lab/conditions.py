"""Events and conditions, such as `pairs = 2 and not card_1 = ace`. They are parsed, and never run as code."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from functools import reduce
from typing import NamedTuple

from cardengine.errors import CardError, quoted
from cardengine.text import Text, msg
from cardwidgets.activities.lab.columns import Quantity
from cardwidgets.activities.lab.measures import YES, Measure, card_is

MOST_COMPARISONS = 12
LONGEST_SENTENCE = 600
_DEEPEST = 8
_TESTS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_OPPOSITES = {"=": "!=", "!=": "=", "<=": ">", ">": "<=", ">=": "<", "<": ">="}
SIGN_LABELS = {
    "=": msg("is"),
    "!=": msg("is not"),
    "<=": msg("is at most"),
    ">=": msg("is at least"),
    "<": msg("is less than"),
    ">": msg("is more than"),
}
_HOW_MANY = {
    "=": msg("exactly"),
    "<=": msg("at most"),
    ">=": msg("at least"),
    "<": msg("fewer than"),
    ">": msg("more than"),
}
_PARTS = re.compile(r"([a-z_]*[0-9]*) ?(!=|<=?|>=?|==?) ?(.+)")
_NUMBER = re.compile(r"-?[0-9]{1,6}")
_JOINTS = re.compile(r"(\b(?:and|or|not)\b|[()])")
_CARD = re.compile(r"card_([0-9]{1,3})")


class Vocabulary(NamedTuple):
    """What a sentence may speak of: measures by name, and so many cards by their places."""

    measures: Mapping[str, Measure]
    cards: int = 0


class Comparison(NamedTuple):
    name: str
    measure: Measure
    sign: str
    code: int

    def holds(self, value: Quantity) -> Quantity:
        return _TESTS[self.sign](value, self.code)

    def truth(self, value_of: Callable[["Comparison"], Quantity]) -> Quantity:
        return self.holds(value_of(self))

    @property
    def comparisons(self) -> list["Comparison"]:
        return [self]

    @property
    def outcome(self) -> int | str:
        return self.measure.name_of(self.code)

    @property
    def test(self) -> str:
        return f"{self.sign} {self.outcome}"

    @property
    def text(self) -> str:
        return f"{self.name} {self.test}"

    @property
    def label(self) -> Text | str:
        value = self.measure.label_of(self.code)
        if self.measure.parts:
            said = self.measure.label
            return said if self.holds(YES) else msg("it is not so that {event}", event=said)
        if self.code in self.measure.named:
            if self.sign == "=":
                return value
            return self.measure.otherwise or msg("Anything but “{outcome}”", outcome=value)
        if self.measure.says and self.sign in _HOW_MANY:
            nothing = self.code == 0 and self.sign in ("=", "<=")
            return self.measure.says(None if nothing else _HOW_MANY[self.sign], self.code)
        wording = {
            "=": msg("{measure}: {n}", measure=self.measure.label, n=value),
            "!=": msg("{measure}: not {n}", measure=self.measure.label, n=value),
            "<=": msg("{measure}: at most {n}", measure=self.measure.label, n=value),
            ">=": msg("{measure}: at least {n}", measure=self.measure.label, n=value),
            "<": msg("{measure}: less than {n}", measure=self.measure.label, n=value),
            ">": msg("{measure}: more than {n}", measure=self.measure.label, n=value),
        }
        return wording[self.sign]


class Compound(NamedTuple):
    word: str
    """`and`, `or`, or `not`, which has one part."""
    parts: "tuple[Proposition, ...]"

    def truth(self, value_of: Callable[[Comparison], Quantity]) -> Quantity:
        truths = [part.truth(value_of) for part in self.parts]
        if self.word == "not":
            return truths[0] ^ True
        return reduce(operator.and_ if self.word == "and" else operator.or_, truths)

    @property
    def comparisons(self) -> list[Comparison]:
        return [each for part in self.parts for each in part.comparisons]

    @property
    def text(self) -> str:
        if self.word == "not":
            return f"not ({self.parts[0].text})"
        return f" {self.word} ".join(
            f"({part.text})" if isinstance(part, Compound) and part.word == "or" else part.text
            for part in self.parts
        )

    @property
    def label(self) -> Text | str:
        labels = [
            Text("({part})", {"part": part.label}) if isinstance(part, Compound) else part.label
            for part in self.parts
        ]
        if self.word == "not":
            return msg("it is not so that {event}", event=labels[0])
        if self.word == "and":
            return reduce(lambda one, other: msg("{one}, and {other}", one=one, other=other), labels)
        return reduce(lambda one, other: msg("{one}, or {other}", one=one, other=other), labels)


Proposition = Comparison | Compound


def as_measure(sentence: Proposition) -> Measure:
    """Whether the sentence is true of a trial."""
    return Measure(
        msg("“{event}”", event=sentence.label),
        lambda trial: (sentence.truth(lambda each: each.measure.of(trial)) ^ True) * 1,
        named={YES: ("yes", msg("Yes")), YES + 1: ("no", msg("No"))},
        parts=tuple(each.measure for each in sentence.comparisons),
        true_or_false=True,
    )


def measure_named(name: object, measures: Mapping[str, Measure]) -> Measure:
    if isinstance(name, str) and name in measures:
        return measures[name]
    raise CardError(
        msg(
            "This experiment cannot measure {name}. It can measure: {names}.",
            name=quoted(name),
            names=list(measures),
        )
    )


def parse_sentence(text: object, facts: Vocabulary) -> Proposition:
    """`not` binds most tightly, then `and`, then `or`."""
    words = _words(text)
    unreadable = CardError(msg("{text} is not a condition. Write one like: aces = 3.", text=quoted(text)))
    # Reversed, so that the next one is popped from the end.
    tokens = [token.strip() for token in _JOINTS.split(words) if token.strip()][::-1]

    def take(token: str) -> bool:
        return tokens[-1:] == [token] and bool(tokens.pop())

    def series(word: str, depth: int) -> Proposition:
        parts: list[Proposition] = []
        while not parts or take(word):
            part = series("and", depth) if word == "or" else single(depth)
            parts += part.parts if isinstance(part, Compound) and part.word == word else [part]
        return parts[0] if len(parts) == 1 else Compound(word, tuple(parts))

    def single(depth: int) -> Proposition:
        if depth > _DEEPEST or not tokens or tokens[-1] in ("and", "or", ")"):
            raise unreadable
        if take("not"):
            return _opposite(single(depth + 1))
        if not take("("):
            return parse_comparison(tokens.pop(), facts)
        inside = series("or", depth + 1)
        if not take(")"):
            raise unreadable
        return inside

    sentence = series("or", 0)
    if tokens:
        raise unreadable
    if len(sentence.comparisons) > MOST_COMPARISONS:
        raise CardError(msg("A sentence can have at most {most} parts.", most=MOST_COMPARISONS))
    return sentence


def parse_comparison(text: object, facts: Vocabulary, about: str | None = None) -> Comparison:
    """Read `aces >= 3`, or `tie` for a measure's first outcome. With `about`, read `>= 3` or `seat 1`."""
    words = re.sub(r"^card ?(?=[0-9])", "card_", _words(text))
    if parts := _PARTS.fullmatch(words):
        name, sign, value = parts[1] or about or "", parts[2].replace("==", "="), parts[3]
    else:
        name, sign, value = (about, "=", words) if about else (words, "=", None)
    if about and name != about:
        raise CardError(msg("The event must be about what is measured, which is {name}.", name=about))
    if facts.cards and (place := _CARD.fullmatch(name)):
        name, outcomes = f"card_{int(place[1])}", card_is(int(place[1]), facts.cards)
        if value in outcomes and sign in ("=", "!="):
            return Comparison(name, outcomes[value], sign, YES)
        names = list(outcomes)
    else:
        measure = measure_named(name, facts.measures)
        codes = {outcome: code for code, (outcome, _) in measure.named.items()}
        if value is None and not measure.numbers:
            value = next(iter(codes))
        if value in codes and sign in ("=", "!="):
            return Comparison(name, measure, sign, codes[value])
        if measure.numbers and value and _NUMBER.fullmatch(value):
            return Comparison(name, measure, sign, int(value))
        if measure.numbers:
            raise CardError(msg("Compare {name} with a whole number, like this: {name} >= 3.", name=name))
        names = list(codes)
    raise CardError(msg("Use = or != to compare {name} with one of: {names}.", name=name, names=names))


def clauses_of(sentence: Proposition, joint: str = "and") -> Iterator[tuple[str, Comparison]]:
    """Each comparison, with the word before it. It says the same only if the sentence needs no brackets."""
    if isinstance(sentence, Comparison):
        yield joint, sentence
    else:
        for place, part in enumerate(sentence.parts):
            yield from clauses_of(part, sentence.word if place else joint)


def _opposite(sentence: Proposition) -> Proposition:
    if isinstance(sentence, Comparison):
        return sentence._replace(sign=_OPPOSITES[sentence.sign])
    return sentence.parts[0] if sentence.word == "not" else Compound("not", (sentence,))


def _words(text: object) -> str:
    if isinstance(text, bool) or not isinstance(text, str | int):
        raise CardError(msg("{text} is not a condition. Write one like: aces = 3.", text=quoted(text)))
    if len(str(text)) > LONGEST_SENTENCE:
        raise CardError(
            msg("{name} can have at most {most:,} characters.", name=quoted(text), most=LONGEST_SENTENCE)
        )
    return " ".join(str(text).lower().replace("≥", ">=").replace("≤", "<=").replace("≠", "!=").split())
