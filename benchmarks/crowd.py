"""Real pages that open together on a starved machine: `python -m benchmarks.crowd [--pages 16] [--hogs 2]`.

The server, its kernels and Chromium share one core with some busy loops, and no kernel is warm. It is done
once with light pages and once with Voila's whole front end. It fails unless every page plays a flip.
"""

import argparse
import contextlib
import subprocess
import sys
import time

import psutil
from playwright.sync_api import Browser, Error

from benchmarks.serving import LESSON, OWN_CELLS
from tests.support.browser import DESKTOP, ServedSite, chromium, close_page
from tests.support.journeys import flip
from tests.support.server import serve

PATIENCE_SECONDS = 600


def open_together(browser: Browser, address: str, count: int) -> int:
    """Print how the pages did, and return how many never came up."""
    pages = [browser.new_context(viewport=DESKTOP, reduced_motion="reduce").new_page() for _ in range(count)]
    loads: list[object] = []
    start = time.monotonic()
    for page in pages:
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
        page.evaluate("(address) => void setTimeout(() => location.assign(address), 2000)", address)
    dead = 0
    for page in pages:
        try:
            left = max(1, start + PATIENCE_SECONDS - time.monotonic())
            page.locator(".cw-widget[data-state=ready]").wait_for(timeout=left * 1000)
            flip(page)
        except (Error, AssertionError):
            dead += 1
    seconds = time.monotonic() - start
    print(f"{count - dead} of {count} played in {seconds:.0f} s, after {len(loads) - count} reloads")
    for page in pages:
        close_page(page)
    return dead


def main() -> None:
    parser = argparse.ArgumentParser(description="pages that open together on a starved machine")
    parser.add_argument("--pages", type=int, default=16)
    parser.add_argument("--hogs", type=int, default=2, help="busy loops on the same core")
    args = parser.parse_args()
    if hasattr(process := psutil.Process(), "cpu_affinity"):
        process.cpu_affinity(process.cpu_affinity()[:1])
    with serve() as server, chromium() as browser, contextlib.ExitStack() as stack:
        for _ in range(args.hogs):
            hog = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(hog.kill)
        dead = 0
        for kind, lesson in {
            "light page": LESSON,
            "whole front end": server.add_notebook(*OWN_CELLS),
        }.items():
            print(f"{kind}: ", end="", flush=True)
            dead += open_together(browser, ServedSite(server).url(lesson), args.pages)
    sys.exit(bool(dead))


if __name__ == "__main__":
    main()
