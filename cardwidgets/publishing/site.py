"""A site of plain files, whose lessons run in the browser."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

from cardengine import CardError, msg
from cardwidgets.catalogue import Entry
from cardwidgets.folders import write_unless_edited
from cardwidgets.hosting import pages
from cardwidgets.hosting.teaching import render_teaching
from cardwidgets.languages import LANGUAGES
from cardwidgets.publishing.cells import code_cells
from cardwidgets.publishing.choice import teaching_for
from cardwidgets.publishing.runtime import Runtime, build_runtime
from cardwidgets.publishing.scripts import MODULE_PREFIX, import_map, whole_script
from cardwidgets.publishing.templating import fill
from cardwidgets.teaching.pages import MODULE as TEACHING_MODULE

MANIFEST = ".cardwidgets-site.json"
LINKS = pages.Links(
    index="index.html",
    static=MODULE_PREFIX,
    lesson=lambda entry: f"{quote(entry.id)}.html",
)

_WORDS = {
    "cell": msg("Part of this notebook did not run. Show your teacher this message:"),
    "file": msg("This page has to come from a web server. To try it here, run this command in its folder:"),
    "progress": msg("Loading"),
    "python": msg("Check that you are online and that this browser is up to date, then try again."),
    "try_again": msg("Try again"),
    "too_old": msg(
        "This browser is too old for these pages. Update it, or ask your teacher for another link."
    ),
}
# A browser allows no service worker on plain http, and the site does without.
_KEEP_OFFLINE = '<script>navigator.serviceWorker?.register("offline.js").catch(() => {});</script>'


def publish_site(
    folder: Path, entries: Sequence[Entry], *, pyodide: Path | None, answer_keys: bool
) -> list[str]:
    """Write the site, and return the names of the files left alone because they had been edited."""
    files = _site_files(entries, build_runtime(pyodide), answer_keys)
    return write_unless_edited(folder, files, MANIFEST, removable=lambda name: True)


def _site_files(entries: Sequence[Entry], runtime: Runtime, answer_keys: bool) -> dict[str, bytes]:
    html = _pages_without_python(entries, answer_keys)
    for entry in entries:
        if f"{entry.id}.html".casefold() in html:
            raise CardError(f"{entry.file.name} has the name of one of the site's own pages: rename it.")
        html[f"{entry.id}.html"] = _lesson_page(entry, runtime)
    offline = {
        "names": list(html),
        "pages": runtime.pack("pages.json", json.dumps(_sharing_lines(html)).encode()),
        "python": [*runtime.downloads.values(), *runtime.later],
        "bytecode": runtime.bytecode,
    }
    texts = html | {
        "offline.js": f"self.contents = {json.dumps(offline)};\n{whole_script('offline.js')}",
        ".nojekyll": "",
        ".gitattributes": fill("gitattributes"),
        ".github/workflows/pages.yml": fill("pages.yml", wheel=None),
    }
    return runtime.files | {name: text.encode() for name, text in texts.items()}


def _sharing_lines(html: dict[str, str]) -> dict[str, object]:
    """Each different line once. Pages repeat their styles and scripts too far apart for gzip to notice."""
    places: dict[str, int] = {}
    numbered = {
        name: [places.setdefault(line, len(places)) for line in page.split("\n")]
        for name, page in html.items()
    }
    return {"lines": list(places), "pages": numbered}


def _pages_without_python(entries: Sequence[Entry], answer_keys: bool) -> dict[str, str]:
    teaching = teaching_for(entries)
    links = replace(LINKS, teaching=lambda name: f"{name}.html" if name in teaching else LINKS.index)
    index = pages.render_index(entries, links, teaching=teaching)
    return {"index.html": _with_scripts(index)} | {
        f"{name}.html": _with_scripts(
            render_teaching(name, entries, links, keys=answer_keys), TEACHING_MODULE
        )
        for name in teaching
    }


def _with_scripts(page: str, *modules: str) -> str:
    head = import_map("core/settings.js", "core/i18n.js", *modules) + _KEEP_OFFLINE
    return _with_notice(page.replace("</head>", f"{head}</head>", 1))


def _with_notice(page: str) -> str:
    """What a browser shows if it is too old to run the rest."""
    notice = fill("too_old.html", text=_WORDS["too_old"], languages=list(LANGUAGES))
    return re.sub("<main[^<>]*>", lambda found: found[0] + notice, page, count=1)


def _lesson_page(entry: Entry, runtime: Runtime) -> str:
    head = import_map("core/preferences.js", "core/loader.js") + _KEEP_OFFLINE
    opening = _with_notice(pages.open_lesson(entry.id, entry.cells(), LINKS, head=head))
    if not (cells := code_cells(entry)):
        return opening + "</body></html>"
    start = {
        "program": whole_script("python.js"),
        "files": runtime.downloads,
        "later": runtime.later,
        "bytecode": runtime.bytecode,
        "cells": cells,
    }
    script = Markup(whole_script("lesson.js"))
    return opening + fill(
        "lesson.html", start=start, script=script, words=_WORDS, failed=pages.NOTICES["failed"][0]
    )
