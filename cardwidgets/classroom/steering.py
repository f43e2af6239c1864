"""How the teacher steers a lesson: its pace, a question on the spot, and the call for tallies."""

from typing import Any


def orders(room: object) -> dict[str, Any]:
    return {"pace": {}, "asked": None, "tallies": True}
