"""The probability lab: experiments as data, their runs, and the activity that a page draws."""

from cardwidgets.activities.lab.activity import LabActivity
from cardwidgets.activities.lab.exact import exact_chances, exact_value
from cardwidgets.activities.lab.experiment import Experiment
from cardwidgets.activities.lab.run import Run
from cardwidgets.activities.lab.stats import share_interval

__all__ = ["Experiment", "LabActivity", "Run", "exact_chances", "exact_value", "share_interval"]
