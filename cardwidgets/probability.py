"""What a probability lesson adds to `cardwidgets.steps`: a lab and its aims, figures, and numbers."""

from cardengine.formatting import decimal, percent
from cardwidgets.activities.lab import Experiment, exact_value, share_interval
from cardwidgets.activities.lab.decks import surprise_deck
from cardwidgets.activities.lab.stats import exact_text
from cardwidgets.activities.lessons.charts import (
    counted,
    deck_spread,
    even_chart,
    even_ways,
    intervals,
    two_way,
)
from cardwidgets.activities.lessons.experiments import (
    lab,
    opens_endless,
    opens_longest,
    reveals,
    runs,
    sees,
    sees_exact,
    setting,
    shuffles,
)
from cardwidgets.activities.lessons.points import points_designer

__all__ = [
    "Experiment",
    "counted",
    "decimal",
    "deck_spread",
    "even_chart",
    "even_ways",
    "exact_text",
    "exact_value",
    "intervals",
    "lab",
    "opens_endless",
    "opens_longest",
    "percent",
    "points_designer",
    "reveals",
    "runs",
    "sees",
    "sees_exact",
    "setting",
    "share_interval",
    "shuffles",
    "surprise_deck",
    "two_way",
]
