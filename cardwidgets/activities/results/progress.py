"""One learner's progress through a lesson, as plain data in English."""

from typing import Any, NotRequired, TypedDict


class PredictionReport(TypedDict):
    value: str | float
    reason: str


class CardLine(TypedDict):
    """Cards side by side. A match is written 7D+7H, and a face-down card is None."""

    kind: str
    label: str
    cards: list[str | None]


class Work(TypedDict):
    """What the learner did in one step. It holds no answer that they have not given."""

    done: bool
    tries: int
    """The wrong ones."""
    hints: int
    first_try: bool
    """Whether the step has a right answer, and was done with no wrong try and no hint."""
    wrong: list[str]
    misconceptions: list[str]
    """Keys of `LessonPlan.misconceptions()`."""
    answer: NotRequired[str]
    prediction: NotRequired[PredictionReport]
    written: NotRequired[str]
    right: NotRequired[int]
    """Tasks right first time, in practice and in an exit ticket."""
    of: NotRequired[int]
    trials: NotRequired[dict[str, Any]]
    table: NotRequired[list[CardLine]]
    moves: NotRequired[list[str]]


class StepReport(Work):
    id: str
    title: str
    kind: str
    marked: bool
    """Whether the step has a right answer."""
    excused: bool
    """Whether the lesson can be finished without it."""


class LessonReport(TypedDict):
    format: int
    lesson: str
    title: str
    seed: int
    current: str | None
    done: int
    finished: bool
    help: bool
    """Whether the learner has asked for help with the current step."""
    steps: list[StepReport]


def no_work() -> Work:
    return {"done": False, "tries": 0, "hints": 0, "first_try": False, "wrong": [], "misconceptions": []}
