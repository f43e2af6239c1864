"""The Split table."""

from cardwidgets.activities.split_table.reference import REFERENCE
from cardwidgets.activities.split_table.table import SplitActivity

__all__ = ["REFERENCE", "SplitActivity"]
