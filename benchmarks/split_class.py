"""Clicks while a class simulates Split: `python -m benchmarks.split_class [--learners 30] [--quick]`.

Each of the learners has a real kernel, and keeps running Split between two `expert` bots in the lab. Ten more
learners press Flip at a War table about once a second, and each press is timed to the kernel's reply.
Learners are threads that send what a page would, so they share the machine with the server.

The baseline is the same class on a server from the first release, which comes from this repository's history.
"""

import argparse
import os
import random
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

from benchmarks.python_games import RELEASE, unpack_release
from tests.support.server import serve
from tests.support.visitor import Visitor

LAB = 'from cardwidgets import Lab\nLab("split", bots=["expert", "expert"])'
TABLE = "from cardwidgets import WarTable\nWarTable(seed=7)"


class Learner(Visitor):
    def join(self, notebook: str) -> None:
        self.load(notebook).connect()
        self.widget_states()
        self.ask(kind="hello")
        self.state = self.ask(kind="open")

    def act(self, **action: object) -> float:
        began = time.perf_counter()
        self.state = self.ask(kind="act", number=self.state["number"], action=action)
        assert "error" not in self.state, self.state["error"]
        return time.perf_counter() - began

    def simulate(self, stop: threading.Event) -> None:
        self.act(type="run", trials=1000)
        while not stop.is_set():
            assert self.state["view"].get("tick") is not None, "the run ended before the clicks did"
            time.sleep(self.state["view"]["tick"] / 1000)
            self.act(type="tick")

    def flip(self, times: int) -> list[float]:
        waits = []
        for _ in range(times):
            time.sleep(random.uniform(0.5, 1.5))
            waits.append(self.act(type="move", move="flip") * 1000)
        return waits


def click_times(env: dict[str, str], learners: int, clickers: int, clicks: int) -> list[float]:
    stop = threading.Event()
    with serve(env=env) as server, ExitStack() as stack, ThreadPoolExecutor(learners + clickers) as threads:
        everyone = [stack.enter_context(Learner(server.url)) for _ in range(learners + clickers)]
        notebooks = [server.add_notebook(LAB)] * learners + [server.add_notebook(TABLE)] * clickers
        for learner, notebook in zip(everyone, notebooks, strict=True):
            learner.join(notebook)
        runs = [threads.submit(learner.simulate, stop) for learner in everyone[:learners]]
        try:
            waits = list(threads.map(lambda learner: learner.flip(clicks), everyone[learners:]))
        finally:
            stop.set()
        for run in runs:
            run.result()
    return [wait for each in waits for wait in each]


def main() -> None:
    parser = argparse.ArgumentParser(description="clicks while a class simulates Split")
    parser.add_argument("--learners", type=int, default=30)
    parser.add_argument("--quick", action="store_true", help="fewer clicks")
    args = parser.parse_args()
    clickers, clicks = (2, 3) if args.quick else (10, 20)
    with tempfile.TemporaryDirectory() as folder:
        release = unpack_release(Path(folder))
        for name, env in {
            RELEASE: {"PYTHONPATH": f"{release}{os.pathsep}{release / 'engine'}"},
            "today": {},
        }.items():
            waits = click_times(env, args.learners, clickers, clicks)
            slow = statistics.quantiles(waits, n=20, method="inclusive")[-1]
            print(
                f"{name:<9}median {statistics.median(waits):.0f} ms, 95th percentile {slow:.0f} ms",
                flush=True,
            )
    print(f"target 100 ms: {'met' if slow < 100 else 'MISSED'}")


if __name__ == "__main__":
    main()
