"""Every teaching page, by name."""

from collections.abc import Callable
from functools import partial

from cardengine import CardError, Text, msg
from cardengine.errors import quoted
from cardwidgets.teaching import rules
from cardwidgets.teaching.page import MODULE, Visit

__all__ = ["MODULE", "Visit", "contents", "render"]

_PAGES: dict[str, tuple[Text | str, Callable[[Visit], str]]] = {
    **{f"rules-{game}": (title, partial(rules.page, game)) for game, title in rules.TITLES.items()},
}


def contents() -> dict[str, Text | str]:
    """Each page's title, by its name."""
    return {name: title for name, (title, _) in _PAGES.items()}


def render(name: str, visit: Visit) -> tuple[Text | str, str]:
    """A page's title, and the HTML for its `<main>`."""
    if name not in _PAGES:
        raise CardError(msg("There is no page called {name}.", name=quoted(name)))
    title, body = _PAGES[name]
    return title, body(visit)
