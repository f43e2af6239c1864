"""Jupyter widgets for learning War and Split, and the probability behind them."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardwidgets.activities.lab import Experiment
    from cardwidgets.widgets.arena import Arena
    from cardwidgets.widgets.lab import Lab
    from cardwidgets.widgets.lesson import Lesson
    from cardwidgets.widgets.score_pad import ScorePad
    from cardwidgets.widgets.split_table import SplitTable
    from cardwidgets.widgets.tables import ArnesonTable, WarTable

__all__ = ["Arena", "ArnesonTable", "Experiment", "Lab", "Lesson", "ScorePad", "SplitTable", "WarTable"]

# Each widget is imported on first use, so that a command or a table pays for nothing else.
_MODULES = {
    "Arena": "arena",
    "ArnesonTable": "tables",
    "Experiment": "lab",
    "Lab": "lab",
    "Lesson": "lesson",
    "ScorePad": "score_pad",
    "SplitTable": "split_table",
    "WarTable": "tables",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.widgets.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
