"""The HTML of the index, of a lesson and of notices, for `serve` and for `publish`.

Styles are inlined, so a page needs only `core/settings.js` and what that imports, found under `Links.static`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
import mistune
from markupsafe import Markup

from cardengine import Text, msg
from cardwidgets.catalogue import Cell, Entry, split_heading
from cardwidgets.hosting import contents
from cardwidgets.hosting.wording import from_notebook, language_css, say, settings_messages, window_titles

HERE = Path(__file__).parent
WIDGET_STATIC = HERE.parent / "widgets" / "static"
RETRY_SECONDS = 10

_WORDS = {
    "all_lessons": msg("All lessons"),
    "builds_on": msg("Builds on:"),
    "guide": msg("Teacher’s guide"),
    "headline": msg("Learn the game. Then find out the odds."),
    "loading": msg("Shuffling the cards…"),
    "no_script": msg("This page needs JavaScript."),
    "routes": msg("Suggested routes"),
    "start": msg("Start here"),
    "tagline": msg("Play War and Split, learn their rules at the table, and test your hunches about chance."),
    "teachers": msg("For teachers"),
    "teaching_pages": msg("Rules and things to print"),
    "try_again": msg("Try again"),
    "credit": msg(
        "The rules follow Erik Arneson’s description of War and Mario Reeves’s of Split. "
        "This project is not affiliated with Split’s publisher."
    ),
}

NOTICES = {
    "full": (
        msg("The class is full"),
        msg(
            "Close any other lesson tabs that you have open. This page lets you in as soon as there is room."
        ),
    ),
    "missing": (msg("There is no page here"), msg("Check the link, or choose from all the lessons.")),
    "failed": (msg("This page did not open"), msg("Try again. If it keeps happening, tell your teacher.")),
}


@dataclass(frozen=True)
class Links:
    """Where things are. The defaults are those of `cardwidgets serve`."""

    index: str = "/"
    static: str = "/static/"
    lesson: Callable[[Entry], str] = field(default=lambda entry: entry.path)
    teaching: Callable[[str], str] = field(default=lambda name: f"/teach/{name}")


SERVED = Links()


def layout(title: Text | str, body: str, language: str = "en", head: str = "", links: Links = SERVED) -> str:
    """A whole page in our design. `body` is HTML for its `<main>`, and brings its own `<h1>`."""
    return _render("plain.html", links, language, title=title, body=Markup(body), head=Markup(head))


def render_index(
    entries: Sequence[Entry],
    links: Links = SERVED,
    *,
    teaching: Mapping[str, Text | str] | None = None,
    language: str = "en",
    end: str = "",
) -> str:
    """The index. `teaching` has the titles of the teachers' pages by name, and `end` is HTML to append."""
    teaching = teaching or {}
    return _render(
        "index.html",
        links,
        language,
        title=msg("Card games and chance"),
        sections=contents.sections(entries),
        routes=contents.routes(entries),
        first=next((entry for entry in entries if entry.kind == "rules"), None),
        by_id={entry.id: entry for entry in entries},
        guides={name.removeprefix("guide-") for name in teaching if name.startswith("guide-")},
        teaching={name: title for name, title in teaching.items() if not name.startswith("guide-")},
        end=Markup(end),
    )


def render_notice(name: str, language: str = "en", links: Links = SERVED, text: Text | str = "") -> str:
    """One of `NOTICES` as a page, perhaps with a more exact explanation."""
    title, usual = NOTICES[name]
    text = text or usual
    return _render("notice.html", links, language, title=title, text=text, name=name, retry=RETRY_SECONDS)


def open_lesson(
    lesson: str, cells: Sequence[Cell], links: Links = SERVED, *, language: str = "en", head: str = ""
) -> str:
    """A lesson's page up to its scripts: the caller adds those, and then `</body></html>`.

    Code cell N of `cells` has an empty `<div data-cell="N">` for its output. The `.site-loading` placeholder
    shows until one of them has content.
    """
    title, introduction = split_heading(cells[0]) if cells else ("", "")
    lead, _, rest = introduction.partition("\n\n")
    shown = [{**cells[0], "source": rest}, *cells[1:]] if title else cells
    return _render(
        "lesson.html",
        links,
        language,
        title=from_notebook(title or lesson),
        lead=_prose(lead, {}) if lead else "",
        lesson=lesson,
        blocks=[None if cell["cell_type"] == "code" else _prose(cell["source"], cell) for cell in shown],
        head=Markup(head),
    )


def close_dashboard(cells: Sequence[Cell] | None, page_config: Mapping[str, Any], end: str = "") -> str:
    """The rest of a lesson's page under Voila, given its executed cells, or None if they failed."""
    outputs = {index: _displays(cell) for index, cell in enumerate(cells or ())}
    return _render(
        "dashboard.html",
        SERVED,
        "en",
        failure=NOTICES["failed"] if cells is None else None,
        outputs={index: displays for index, displays in outputs.items() if displays},
        page_config=page_config,
        end=Markup(end),
    )


def _displays(cell: Cell) -> list[dict[str, Any]]:
    """What a cell showed or printed, as Voila's front end takes it."""
    bundles = [
        {"text/plain": output["text"]} if output.get("name") == "stdout" else output.get("data")
        for output in cell.get("outputs", ())
    ]
    return [{"data": bundle, "metadata": {}, "trusted": True} for bundle in bundles if bundle]


def _prose(source: str, cell: Cell) -> Markup:
    def attach(found: re.Match[str]) -> str:
        try:
            kind, data = next(iter(cell["attachments"][found[1]].items()))
            return f"data:{kind};base64,{''.join(''.join(data).split())}"
        except (LookupError, TypeError, AttributeError, StopIteration):
            return ""

    def to_html(text: str) -> Markup:
        return Markup(mistune.html(re.sub(r"(?<=\()attachment:([^)\s]+)", attach, text)))

    return say(from_notebook(source.strip()), tag="div", to_html=to_html) if source.strip() else Markup()


def _render(template: str, links: Links, language: str, **values: object) -> str:
    return _environment().get_template(template).render(links=links, language=language, **values)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(HERE / "templates"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        words=_WORDS,
        say=say,
        from_notebook=from_notebook,
        window_titles=window_titles,
        settings_messages=settings_messages,
        language_css=Markup(language_css()),
        inline=lambda name: Markup((HERE / "static" / name).read_text(encoding="utf-8")),
        theme=lambda: Markup((WIDGET_STATIC / "theme.css").read_text(encoding="utf-8")),
    )
    return environment
