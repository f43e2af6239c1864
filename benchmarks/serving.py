"""`cardwidgets serve` beside stock Voila, on the War table's notebook: `python -m benchmarks.serving`.

Each server is started as a user would start it, is visited once unmeasured, and is left to go quiet before
each visit. The two take turns. A visit is a new Chromium profile with an empty cache.

- First interaction: from the start of navigation until a click on Flip has been answered and drawn.
- Click to paint: from a click on Flip to the end of the first frame that shows its result, with motion
  reduced. The target is judged in a second Chromium whose frame rate is not capped. At 60 Hz both servers
  also wait for the screen's next frame; that figure is printed too.

Chromium can look up no name here, so stock Voila's requests to a CDN fail at once, which flatters it.
"""

import statistics
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser

from tests.support.browser import DESKTOP, ServedSite, chromium, close_page
from tests.support.server import Server, copy_as_shown, serve, stock_voila

LESSON = "play-war"
VISITS = 4
CLICKS = 15
QUIET_SECONDS = 2

# Runs from the start of the page, so that nothing outside the browser is polling while it loads.
_MEASURE = """
const until = (test) => new Promise((resolve) => {
  const watcher = new MutationObserver(() => test() && (watcher.disconnect(), resolve()));
  watcher.observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
});
const painted = () => new Promise((resolve) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = resolve;
  port2.postMessage(null);
}));
async function flip() {
  const button = [...document.querySelectorAll("button")].find((each) => each.textContent.trim() === "Flip");
  const drawn = new Promise((resolve) => addEventListener("cardwidgets:view", resolve, { once: true }));
  const start = performance.now();
  button.click();
  await drawn;
  await painted();
  return performance.now() - start;
}
window.timings = (async () => {
  await until(() => document.querySelector(".cw-widget[data-state=ready]"));
  await flip();
  const first = performance.now();
  const clicks = [];
  while (clicks.length < CLICKS) {
    await new Promise((resolve) => setTimeout(resolve, 100));
    clicks.push(await flip());
  }
  const fetched = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  const [addresses, sizes] = ["name", "transferSize"].map((field) => fetched.map((each) => each[field]));
  return { first, clicks, addresses, sizes };
})();
""".replace("CLICKS", str(CLICKS))


@dataclass
class Visit:
    first: float
    clicks: list[float]
    addresses: list[str]
    sizes: list[int]


def visit(browser: Browser, server: Server) -> Visit:
    time.sleep(QUIET_SECONDS)
    page = browser.new_context(viewport=DESKTOP, reduced_motion="reduce").new_page()
    page.add_init_script(_MEASURE)
    page.goto(ServedSite(server).url(LESSON, seed=7), wait_until="commit")
    timings = page.evaluate("timings")
    close_page(page)
    return Visit(**timings)


def compare(servers: tuple[Server, Server], count: int, *flags: str) -> list[list[Visit]]:
    """The visits to each server."""
    with chromium(*flags) as browser:
        rounds = [[visit(browser, server) for server in servers] for _ in range(count)]
    return [list(visits) for visits in zip(*rounds, strict=True)]


def figures(visits: list[Visit], uncapped: list[Visit]) -> dict[str, float]:
    return {
        "first interaction (ms)": statistics.median(each.first for each in visits),
        "click to paint (ms)": statistics.median(click for each in uncapped for click in each.clicks),
        "  at 60 Hz (ms)": statistics.median(click for each in visits for click in each.clicks),
        "download (kB)": sum(visits[0].sizes) / 1000,
        "requests": len(visits[0].addresses),
        "requests to other hosts": sum(address.startswith("https:") for address in visits[0].addresses),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        notebook = copy_as_shown(LESSON, Path(folder))
        with stock_voila(notebook) as stock, serve("--warm", "2", folder=notebook.parent) as ours:
            capped = compare((stock, ours), 1 + VISITS)
            uncapped = compare((stock, ours), 2, "--disable-frame-rate-limit")
    theirs, mine = (figures(capped[side][1:], uncapped[side]) for side in (0, 1))
    targets = {"first interaction (ms)": 2, "click to paint (ms)": 4}
    print(f"{'medians':<26}{'stock Voila':>12}{'cardwidgets':>13}")
    for name in theirs:
        verdict = ""
        if name in targets:
            ratio = theirs[name] / mine[name]
            verdict = (
                f"  {ratio:.1f}x (target {targets[name]}x: {'met' if ratio >= targets[name] else 'missed'})"
            )
        print(f"{name:<26}{theirs[name]:>12,.1f}{mine[name]:>13,.1f}{verdict}")


if __name__ == "__main__":
    main()
