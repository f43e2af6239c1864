"""The former home of the reference card."""

from cardwidgets.activities.tables.split.reference import REFERENCE

__all__ = ["REFERENCE"]
