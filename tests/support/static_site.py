"""A published static site, on a plain file server."""

import contextlib
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import Page

from cardwidgets.cli import main
from tests.support.browser import Site
from tests.support.server import wait_until

PYODIDE = Path(__file__).parents[1] / "node_modules" / "pyodide"
SUB_FOLDER = "/year 7/cards/"

_IS_KEPT = """async () => {
  const { active, installing, waiting } = await navigator.serviceWorker.ready;
  const bytecode = JSON.parse(document.getElementById("cw-python")?.textContent ?? "{}").bytecode;
  const isInstalled = active.state === "activated" && !installing && !waiting;
  return isInstalled && (!bytecode || Boolean(await caches.match(bytecode)));
}"""


def publish_static(folder: Path, *flags: object) -> Path:
    assert main(["publish", str(folder), "--static", "--pyodide", str(PYODIDE), *map(str, flags)]) == 0
    return folder


def wait_until_kept(page: Page) -> None:
    """Wait until the browser has the whole site, and the bytecode of the lesson that is open."""
    wait_until(lambda: page.evaluate(_IS_KEPT), "the site is kept for use offline")


@dataclass
class FileServer(Site):
    """`sent` lists each file served and its size. While `online` is false, requests are dropped."""

    base: str = ""
    online: bool = True
    sent: list[tuple[str, int]] = field(default_factory=list)

    def address(self, lesson: str) -> str:
        return f"{self.base}{quote(lesson)}.html"


@contextlib.contextmanager
def file_server(folder: Path, types: Mapping[str, str] | None = None) -> Iterator[FileServer]:
    """Serves the folder in a sub-folder, uncompressed. It knows only .html, .js and `types`."""
    known = {".html": "text/html", ".js": "text/javascript", **(types or {})}
    site = FileServer()

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            if not site.online:
                return
            if not self.path.startswith(quote(SUB_FOLDER)):
                self.send_error(404)
                return
            self.path = self.path.removeprefix(quote(SUB_FOLDER)[:-1])
            with contextlib.suppress(ConnectionError):
                super().do_GET()

        def send_header(self, keyword, value):
            if keyword == "Content-Length":
                site.sent.append((self.path, int(value)))
            # A test may publish twice within the second that this header can tell apart.
            if keyword != "Last-Modified":
                super().send_header(keyword, value)

        def guess_type(self, path):
            return known.get(Path(path).suffix, "application/octet-stream")

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(
        ("127.0.0.1", 0), lambda *request: Handler(*request, directory=folder)
    ) as server:
        site.base = f"http://127.0.0.1:{server.server_port}{quote(SUB_FOLDER)}"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield site
        finally:
            server.shutdown()
