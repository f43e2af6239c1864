"""The table for classic War."""

from cardwidgets.activities.tables.war.table import WarActivity

__all__ = ["WarActivity"]
