"""The lesson kit: kinds of step, goals and figures, and the activity that walks a learner through them."""

from cardwidgets.activities.lessons.explore import Explore
from cardwidgets.activities.lessons.figures import Cards, Drawing, Halves, PadFigure, Reference
from cardwidgets.activities.lessons.goals import (
    does,
    finishes,
    goes_out,
    makes,
    owns,
    plays_battles,
    scores,
    ties,
    upgrades,
    wins,
    wins_battles,
    wins_war,
)
from cardwidgets.activities.lessons.lesson import LessonActivity
from cardwidgets.activities.lessons.picks import PickBoxes, PickCards
from cardwidgets.activities.lessons.plan import LessonPlan
from cardwidgets.activities.lessons.play import Play
from cardwidgets.activities.lessons.practice import Practice
from cardwidgets.activities.lessons.prediction import Prediction
from cardwidgets.activities.lessons.questions import Number, Question
from cardwidgets.activities.lessons.stack import Stack
from cardwidgets.activities.lessons.step import Explain, Step
from cardwidgets.activities.lessons.ticket import ExitTicket
from cardwidgets.activities.lessons.written import Written

__all__ = [
    "Cards",
    "Drawing",
    "ExitTicket",
    "Explain",
    "Explore",
    "Halves",
    "LessonActivity",
    "LessonPlan",
    "Number",
    "PadFigure",
    "PickBoxes",
    "PickCards",
    "Play",
    "Practice",
    "Prediction",
    "Question",
    "Reference",
    "Stack",
    "Step",
    "Written",
    "does",
    "finishes",
    "goes_out",
    "makes",
    "owns",
    "plays_battles",
    "scores",
    "ties",
    "upgrades",
    "wins",
    "wins_battles",
    "wins_war",
]
