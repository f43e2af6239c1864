"""The class board: who has joined, what they found, and the teacher's orders."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cardwidgets.classroom.server import Classroom, page_html

__all__ = ["Classroom", "page_html"]


def __getattr__(name: str) -> Any:
    """Reading a tally file should not wait for the web server to load."""
    if name not in __all__:
        raise AttributeError(name)
    from cardwidgets.classroom import server

    return getattr(server, name)
