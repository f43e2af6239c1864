"""What one learner costs a JupyterHub in memory: `python -m benchmarks.hub_memory`.

A real Hub runs as docs/jupyterhub.md says, and one user visits in Chromium. Each figure is the sum of the
resident set sizes of that user's processes. Shared libraries count in full in each, so it errs on the high
side. The simulator is compiled beforehand.
"""

import tempfile
from pathlib import Path

import psutil

from cardengine.simulation import precompile
from tests.support.browser import DESKTOP, chromium
from tests.support.hub import jupyterhub, sign_in
from tests.support.journeys import follow_tile
from tests.support.server import Server, wait_until, write_notebook

SIMULATION = """from cardengine import simulate
from cardwidgets import Lab
runs = simulate("war", games=1_000_000, seed=7)
Lab()"""


def megabytes(processes: list[psutil.Process]) -> float:
    return sum(process.memory_info().rss for process in processes) / 1e6


def learners_processes(hub: Server) -> list[psutil.Process]:
    # A kernel that is ending has no command line, which `as_dict` allows for.
    commands = {each: each.as_dict(["cmdline"])["cmdline"] or [] for each in hub.processes()}
    [server] = [each for each, words in commands.items() if "jupyterhub-singleuser" in " ".join(words)]
    return [server, *server.children(recursive=True)]


def main() -> None:
    precompile()
    with tempfile.TemporaryDirectory() as scratch, jupyterhub(Path(scratch)) as hub, chromium() as browser:
        print(f"{'Hub, proxy and class board':<42}{megabytes(hub.processes()):>6.0f} MB")
        page = browser.new_context(viewport=DESKTOP).new_page()
        page.set_default_timeout(120_000)
        sign_in(page, hub, "ana")
        index = page.url
        write_notebook(
            Path(scratch, "ana", "cardwidgets-lessons", "million.ipynb"), "# A million", SIMULATION
        )
        places = {
            "a learner at the index": None,
            "a learner in a rule lesson": "split-turn",
            "a learner after a million games of War": "million",
        }
        for place, lesson in places.items():
            page.goto(index)
            wait_until(lambda: len(learners_processes(hub)) == 1, "the last kernel has ended")
            if lesson:
                follow_tile(page, lesson)
            print(f"{place:<42}{megabytes(learners_processes(hub)):>6.0f} MB")


if __name__ == "__main__":
    main()
