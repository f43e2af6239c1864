"""What a class board adds to the server."""

from typing import Any, Protocol

from tornado.web import RequestHandler


class Extension(Protocol):
    """The server's view of `cardwidgets.classroom.Classroom`."""

    @property
    def page_html(self) -> str:
        """HTML for the end of the index and of every lesson."""

    @property
    def kernel_environment(self) -> dict[str, str]:
        """Environment variables for every kernel."""

    @property
    def teacher_url(self) -> str:
        """The page to open on the teacher's screen."""

    def routes(self) -> list[Any]:
        """Tornado routing rules."""

    def is_teacher(self, handler: RequestHandler) -> bool:
        """Whether this request may see answer keys."""

    def greeting(self) -> str:
        """What to print once the server is listening."""

    def close(self) -> None:
        """Called once, as the server stops."""
