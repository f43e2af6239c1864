"""A rule lesson on the static site beside a bare Pyodide page: `python -m benchmarks.static_site`.

Both come from one plain file server on loopback, with the same copy of Pyodide, and take turns. A first visit
is a new Chromium context with nothing cached or stored.

- Bare page: from the start of navigation until `loadPyodide()` has finished and has run `1 + 1`.
- Lesson: from the start of navigation until the lesson's first step is drawn and takes clicks.
- Next visit: the same lesson again in that context, once it has stored its files and its bytecode.
- Download: every byte that the server sent for a first visit, with the copy of the whole site that is kept
  for use offline. The server compresses nothing: `publish` has compressed the large files beforehand.
"""

import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from tests.support.browser import DESKTOP, chromium
from tests.support.static_site import PYODIDE, FileServer, file_server, publish_static, wait_until_kept

LESSON = "split-turn"
VISITS = 5
MOST_RATIO = 1.2
MOST_MEGABYTES = 8

_BARE = """<!doctype html><script type="module">
import { loadPyodide } from "./bare/pyodide.mjs";
(await loadPyodide()).runPython("1 + 1");
document.dispatchEvent(new Event("cardwidgets:view"));
</script>"""
_MEASURE = """window.started = new Promise((resolve) =>
  document.addEventListener("cardwidgets:view", () => resolve(performance.now()), { once: true }));"""


def one_round(browser: Browser, site: FileServer) -> dict[str, float]:
    def visit(page, name):
        page.goto(site.url(name), wait_until="commit")
        return page.evaluate("started")

    def new_page():
        page = browser.new_context(viewport=DESKTOP, reduced_motion="reduce").new_page()
        page.add_init_script(_MEASURE)
        return page

    page = new_page()
    bare = visit(page, "bare")
    page.context.close()

    page = new_page()
    site.sent.clear()
    first = visit(page, LESSON)
    wait_until_kept(page)
    megabytes = sum(size for _, size in site.sent) / 1e6
    again = visit(page, LESSON)
    page.context.close()
    return {"bare": bare, "first": first, "again": again, "megabytes": megabytes}


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = publish_static(Path(scratch))
        shutil.copytree(PYODIDE, folder / "bare")
        (folder / "bare.html").write_text(_BARE, encoding="utf-8")
        types = {".mjs": "text/javascript", ".wasm": "application/wasm"}
        with file_server(folder, types) as site, chromium() as browser:
            rounds = [one_round(browser, site) for _ in range(VISITS)]
    bare, first, again, megabytes = (statistics.median(each[name] for each in rounds) for name in rounds[0])

    def verdict(met: bool) -> str:
        return "met" if met else "missed"

    print(f"medians of {VISITS} visits")
    print(f"{'bare Pyodide page':<26}{bare:>8,.0f} ms")
    print(
        f"{LESSON + ', first visit':<26}{first:>8,.0f} ms  {first / bare:.2f}x"
        f" (target {MOST_RATIO}x: {verdict(first <= MOST_RATIO * bare)})"
    )
    print(f"{LESSON + ', next visit':<26}{again:>8,.0f} ms  {again / bare:.2f}x")
    print(
        f"{'download':<26}{megabytes:>8.2f} MB"
        f"  (target under {MOST_MEGABYTES} MB: {verdict(megabytes < MOST_MEGABYTES)})"
    )


if __name__ == "__main__":
    main()
