"""The War simulator beside a plain C program: `python -m benchmarks.simulation`. It needs a C compiler.

The C program, war.c, knows only the default rules and keeps no record of a game. It plays the same games from
the same seeds, and the totals must agree. The simulator is timed through `simulate`, as a user calls it, once
its code is compiled. The contestants run in turn, several times over, and the quickest turn counts. One core
is timed in processor time. Two cores and long runs are timed by the clock, so they need a quiet machine.

A battle's cost under a house rule includes dealing, and looking for loops. An endless game counts only the
battles up to its first repeat. Memory is the resident size of a fresh `cardwidgets simulate`, at its peak.
"""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import psutil

from cardengine.simulation import Plan, chunks, game_seed, precompile, simulate

SEED = 1
TURNS = 7
GAMES = 500_000
HOUSE_RULE_BATTLES = 15_000_000
HOUSE_RULES: list[dict[str, Any]] = [
    {"down_cards": 0},
    {"down_cards": 1, "repeat_tie": "full_war"},
    {"down_cards": 12},
    {"repeat_tie": "full_war"},
    {"wars_to_win": 1},
    {"wars_to_win": 3},
    {"pickup": "winner_first"},
    {"pickup": "loser_first"},
    {"pickup": "seat_order"},
    {"short": "last_card"},
    {"short": "draw"},
    {"down_cards": 0, "pickup": "seat_order"},
    {"down_cards": 12, "wars_to_win": 1},
    {"down_cards": 12, "pickup": "seat_order"},
]


def quickest(contestants: Mapping[str, Callable[[], float]]) -> dict[str, float]:
    """Each contestant's best rate. Taking turns spreads any disturbance over all of them."""
    turns = [{name: run() for name, run in contestants.items()} for _ in range(TURNS)]
    return {name: max(turn[name] for turn in turns) for name in contestants}


def battle_rate(games: int, threads: int = 1, game: str = "war", **settings: Any) -> float:
    clock = time.process_time if threads == 1 else time.perf_counter
    began = clock()
    results = simulate(game, games, seed=SEED, threads=threads, **settings)
    seconds = clock() - began
    return int(results.battles.sum()) / seconds


def c_totals(program: Path) -> dict[str, Any]:
    return json.loads(subprocess.check_output([program, str(game_seed(SEED, 0)), str(GAMES)]))


def c_rate(program: Path) -> float:
    totals = c_totals(program)
    return totals["battles"] / totals["seconds"]


def c_pair_rate(program: Path) -> float:
    """Two copies at once share nothing, so they show the most that this machine's second core can add."""
    began = time.perf_counter()
    with ThreadPoolExecutor(2) as threads:
        battles = sum(totals["battles"] for totals in threads.map(c_totals, [program, program]))
    return battles / (time.perf_counter() - began)


def report(label: str, figure: str, target: str = "", met: bool = True) -> None:
    verdict = f"target {target}: {'met' if met else 'MISSED'}" if target else ""
    print(f"{label:<54}{figure:>16}  {verdict}".rstrip(), flush=True)


def against_c(program: Path) -> None:
    totals, ours = c_totals(program), simulate("war", GAMES, seed=SEED).summary()
    played = (ours["battles"]["total"], ours["wars"]["total"], ours["wins"][0])
    if played != (totals["battles"], totals["wars"], totals["first_wins"]):
        sys.exit("The C program and the simulator played different games.")
    rates = quickest(
        {
            "C, one core": partial(c_rate, program),
            "C, two copies at once": partial(c_pair_rate, program),
            "Simulator, one core": partial(battle_rate, GAMES),
            "Simulator, two cores": partial(battle_rate, 2 * GAMES, threads=2),
            "Arneson's War, saver against random, one core": partial(
                battle_rate, GAMES // 10, game="arneson", bots=["saver", "random"]
            ),
        }
    )
    for name, rate in rates.items():
        report(name, f"{rate / 1e6:.0f} M battles/s")
    c, c_pair, one, two, _ = rates.values()
    report("One core, as a share of C", f"{one / c:.2f}", "0.7 or more", one / c >= 0.7)
    report("Two cores over one", f"{two / one:.2f}x", "1.8x or more", two / one >= 1.8)
    report("The same for C", f"{c_pair / c:.2f}x")


def house_rules() -> None:
    contestants = {}
    for rules in [{}, *HOUSE_RULES]:
        games = int(HOUSE_RULE_BATTLES / simulate("war", 2000, seed=SEED, **rules).battles.mean())
        label = " ".join(f"{name}={value}" for name, value in rules.items())
        contestants[label] = partial(battle_rate, games, **rules)
    rates = quickest(contestants)
    default = rates.pop("")
    for name, rate in rates.items():
        report(f"A battle with {name}", f"{default / rate:.2f}x", "2x or less", default / rate <= 2)


def command(games: int) -> tuple[float, float]:
    """The seconds that the command reports, and its peak memory in MB."""
    arguments = [sys.executable, "-m", "cardwidgets", "simulate", "war", "--games", str(games), "--json"]
    peak = 0
    with psutil.Popen(arguments, stdout=subprocess.PIPE) as process:
        while process.poll() is None:
            try:
                peak = max(peak, *(member.memory_info().rss for member in [process, *process.children()]))
            except psutil.NoSuchProcess:
                break
            time.sleep(0.02)
        return json.load(process.stdout)["seconds"], peak / 1e6


def growth() -> None:
    small = min(command(1_000_000)[0] for _ in range(3))
    large, memory = command(10_000_000)
    report("Ten million games, peak memory", f"{memory:.0f} MB", "under 300 MB", memory < 300)
    report("Ten million games", f"{large:.1f} s")
    report("Their time over one million's", f"{large / small:.1f}x", "about 10x", 8 < large / small < 12)


def without_numba() -> None:
    plan = Plan("war", SEED)
    for label, play in [
        ("The routine as plain Python", chunks.play_plain),
        ("The engine", chunks.play_on_engine),
    ]:
        began = time.process_time()
        columns = chunks.play_chunk(plan, play, 0, GAMES, 1.0)
        report(label, f"{len(columns['winner']) / (time.process_time() - began):,.0f} games/s")


def main() -> None:
    print(f"Python {platform.python_version()} on {platform.machine()}, {os.cpu_count()} cores")
    precompile()
    with tempfile.TemporaryDirectory() as folder:
        program, source = Path(folder, "war.exe"), Path(__file__).with_name("war.c")
        subprocess.run(
            [os.environ.get("CC", "cc"), "-O3", "-march=native", source, "-o", program], check=True
        )
        against_c(program)
    house_rules()
    growth()
    without_numba()


if __name__ == "__main__":
    main()
