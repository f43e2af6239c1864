"""The teachers' pages (guides, worksheets and rules) in the site's design, for `serve` and for `publish`."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec

from cardengine import Text
from cardwidgets.catalogue import Entry
from cardwidgets.hosting.pages import SERVED, Links, layout


def teaching_titles() -> Mapping[str, Text | str]:
    """Each page's title, by its name."""
    if find_spec("cardwidgets.teaching") is None or find_spec("cardwidgets.teaching.pages") is None:
        return {}
    from cardwidgets.teaching.pages import contents

    return contents()


def render_teaching(
    name: str,
    entries: Sequence[Entry],
    links: Links = SERVED,
    *,
    params: Mapping[str, str] | None = None,
    keys: bool = True,
    language: str = "en",
) -> str:
    """A whole page. `keys` says whether it may show answers, and a bad parameter raises CardError."""
    from cardwidgets.teaching.pages import render

    lessons = {entry.id: links.lesson(entry) for entry in entries}
    title, body = render(
        name, dict(params or {}), keys=keys, link=lambda target: lessons.get(target) or links.teaching(target)
    )
    return layout(title, body, language, links=links)
