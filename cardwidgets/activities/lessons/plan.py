"""A lesson's steps, checked as a whole."""

from collections.abc import Sequence
from dataclasses import dataclass

from cardengine import CardError, msg
from cardengine.errors import listed, located, quoted
from cardwidgets.activities.lessons.explore import Explore
from cardwidgets.activities.lessons.figures import Words
from cardwidgets.activities.lessons.prediction import Prediction
from cardwidgets.activities.lessons.rulebook import RULES, Rule
from cardwidgets.activities.lessons.step import Step, check_words

MAX_STEPS = 100


@dataclass(frozen=True)
class Plan:
    id: str
    title: Words
    steps: Sequence[Step]

    def __post_init__(self) -> None:
        check_words(self.title)
        steps = tuple(listed(self.steps, msg("A lesson's steps")))
        object.__setattr__(self, "steps", steps)
        if not 1 <= len(steps) <= MAX_STEPS:
            raise CardError(msg("A lesson needs from 1 to {limit} steps.", limit=MAX_STEPS))
        earlier: dict[str, Step] = {}
        for number, step in enumerate(steps, start=1):
            with located(msg("Step {title}", title=number)):
                _check_place(step, earlier)
            earlier[step.id] = step

    @property
    def rules(self) -> list[Rule]:
        """The rules that the steps teach, in the order taught."""
        return [RULES[name] for name in dict.fromkeys(name for step in self.steps for name in step.rules)]


def _check_place(step: object, earlier: dict[str, Step]) -> None:
    if not isinstance(step, Step):
        raise CardError(msg("{value} is not a step.", value=quoted(step)))
    if step.id in earlier:
        raise CardError(
            msg("An earlier step has the id {name} too. Change its title, or set id.", name=quoted(step.id))
        )
    for name in step.recall:
        if not isinstance(earlier.get(name), Prediction):
            raise CardError(msg("It recalls {name}, which is not an earlier prediction.", name=quoted(name)))
    if step.keep and not isinstance(earlier.get(step.keep), Explore):
        raise CardError(msg("It keeps {name}, which is not an earlier Explore step.", name=quoted(step.keep)))
