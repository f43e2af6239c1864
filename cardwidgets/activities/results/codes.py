"""The old home of `cardwidgets.activities.lessons.codes`."""

from cardwidgets.activities.lessons.codes import Result, read_code, result_code

__all__ = ["Result", "read_code", "result_code"]
