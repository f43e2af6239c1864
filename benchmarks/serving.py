"""`cardwidgets serve` beside stock Voila, on the War table's notebook: `python -m benchmarks.serving`.

Each server is started as a user would start it, is visited once unmeasured, and is left to go quiet before
each visit. The two take turns. A visit is a new Chromium profile with an empty cache and reduced motion.

- First interaction: from the start of navigation until a click on Flip has been answered and painted.
- Click to paint: from a click on Flip until the page has been changed, plus the style, layout and paint of
  the next frame. The idle wait for a 60 Hz screen is left out; the row below it puts that back.
- Those clicks follow one another at once, as queued clicks and autoplay's ticks do. That is when Linux delays
  its acknowledgements, which is most of stock Voila's time. The row "after a pause" has 100 ms between them.

Chromium can look up no name here, so stock Voila's requests to a CDN fail at once, which flatters it.
"""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

from tests.support.browser import DESKTOP, ServedSite, chromium, close_page
from tests.support.server import Server, copy_as_shown, serve, stock_voila

LESSON = "play-war"
VISITS = 11
QUIET_SECONDS = 2
TARGETS = {"first interaction (ms)": 2, "click to paint (ms)": 4}

# Runs from the start of the page, so that nothing outside the browser is polling while it loads.
_MEASURE = """
const until = (test) => new Promise((resolve) => {
  const watcher = new MutationObserver(() => test() && (watcher.disconnect(), resolve()));
  watcher.observe(document, { subtree: true, childList: true, attributes: true });
});
// Resolves just after the next frame is painted, with the time at which work on that frame began.
const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => resolve(data);
  port2.postMessage(performance.now());
}));
async function flip() {
  const button = [...document.querySelectorAll("button")].find((each) => each.textContent.trim() === "Flip");
  const answered = new Promise((resolve) => addEventListener("cardwidgets:view", resolve, { once: true }));
  const start = performance.now();
  button.click();
  await answered;
  const changed = performance.now();
  const idle = (await nextFrame()) - changed;
  const whole = performance.now() - start;
  return { whole, work: whole - idle };
}
window.timings = (async () => {
  await until(() => document.querySelector(".cw-widget[data-state=ready]"));
  await flip();
  const [first, quick, paused] = [performance.now(), [], []];
  while (paused.length < 10) paused.push(await new Promise((resolve) => setTimeout(resolve, 100)).then(flip));
  while (quick.length < 20) quick.push(await flip());
  const fetched = ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type));
  return {
    "first interaction (ms)": [first],
    "click to paint (ms)": quick.map((click) => click.work),
    "  on a 60 Hz screen": quick.map((click) => click.whole),
    "  after a pause": paused.map((click) => click.work),
    "download (kB)": [fetched.reduce((sum, each) => sum + each.transferSize / 1000, 0)],
    "requests": [fetched.length],
    "  to other hosts": [fetched.filter((each) => each.name.startsWith("https:")).length],
  };
})();
"""


def visit(browser: Browser, server: Server) -> dict[str, list[float]]:
    """Each figure's samples."""
    time.sleep(QUIET_SECONDS)
    page = browser.new_context(viewport=DESKTOP, reduced_motion="reduce").new_page()
    page.add_init_script(_MEASURE)
    page.goto(ServedSite(server).url(LESSON, seed=7), wait_until="commit")
    samples = page.evaluate("timings")
    close_page(page)
    return samples


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        notebook = copy_as_shown(LESSON, Path(folder))
        with (
            stock_voila(notebook) as stock,
            serve("--warm", "2", folder=notebook.parent) as ours,
            chromium() as browser,
        ):
            rounds = [(visit(browser, stock), visit(browser, ours)) for _ in range(1 + VISITS)][1:]
    print(f"{'medians':<24}{'stock Voila':>12}{'cardwidgets':>13}")
    for name in rounds[0][0]:
        theirs, mine = (
            statistics.median(sample for each in visits for sample in each[name])
            for visits in zip(*rounds, strict=True)
        )
        ratio = f"{theirs / mine:7.1f}x" if mine else ""
        if name in TARGETS:
            ratio += f"  target {TARGETS[name]}x: {'met' if theirs / mine >= TARGETS[name] else 'missed'}"
        print(f"{name:<24}{theirs:>12,.1f}{mine:>13,.1f}{ratio}")


if __name__ == "__main__":
    main()
