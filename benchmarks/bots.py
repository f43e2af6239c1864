"""The strength and speed of Split's bots: `python -m benchmarks.bots` (needs the `bench` extra).

Strength: 1,000 two-player games of expert against greedy under the default rules, with the expert in seats 1
and 2 by turns. A shared win is not a win. The seeds start at 1,000,000; the expert was tuned below 10,000.

Thinking time: the CPU time of each expert move, view and sentence included, in those games and in games
between two to six experts.

Random play: whole games, in which Python lists the legal moves, picks one with `random.choice` and plays it,
for Split and for OpenSpiel's gin rummy alike. Setting up and dealing are timed in both. Gin rummy deals and
draws through chance nodes, which are sampled from its legal actions (all equally likely) and counted as moves
in its favour. The two take turns for five spells of CPU time, and the median rates are compared.
"""

import random
from statistics import median
from time import process_time

import pyspiel

from cardengine import Split
from cardengine.bots import bot_choice

GAMES = 1000
FIRST_SEED = 1_000_000
SPELLS, SPELL_SECONDS = 5, 1.0
GIN_RUMMY = pyspiel.load_game("gin_rummy")


def play(seed: int, bots: list[str], expert_times: list[float]) -> Split:
    game = Split(seed, players=len(bots))
    while seat := game.to_move:
        started = process_time()
        choice = bot_choice(game, bots[seat - 1])
        if bots[seat - 1] == "expert":
            expert_times.append(process_time() - started)
        game.play(choice.move)
    return game


def random_split(chance: random.Random) -> int:
    game = Split(chance.randrange(2**53))
    while moves := game.legal_moves:
        game.play(chance.choice(moves))
    return game.move_count


def random_gin_rummy(chance: random.Random) -> int:
    state = GIN_RUMMY.new_initial_state()
    while moves := state.legal_actions():
        state.apply_action(chance.choice(moves))
    return state.move_number()


def moves_a_second(play_one) -> float:
    chance, moves, started = random.Random(0), 0, process_time()
    while (elapsed := process_time() - started) < SPELL_SECONDS:
        moves += play_one(chance)
    return moves / elapsed


def report(name: str, figure: str, target: str, met: bool) -> None:
    print(f"{name:<34}{figure:>10}   target {target}: {'met' if met else 'MISSED'}")


def main() -> None:
    wins, times = 0, []
    for number in range(GAMES):
        bots = ["greedy", "expert"] if number % 2 else ["expert", "greedy"]
        wins += play(FIRST_SEED + number, bots, times).winners == (bots.index("expert") + 1,)
    for number in range(50):
        play(FIRST_SEED + number, ["expert"] * (2 + number % 5), times)
    report(f"Expert wins in {GAMES:,} games", f"{wins / GAMES:.1%}", "at least 65%", wins >= 0.65 * GAMES)
    report("Slowest expert move", f"{max(times) * 1000:.1f} ms", "under 50 ms", max(times) < 0.05)
    print(f"  median {median(times) * 1000:.2f} ms, of {len(times):,} moves")

    spells = [(moves_a_second(random_split), moves_a_second(random_gin_rummy)) for _ in range(SPELLS)]
    split, gin_rummy = map(median, zip(*spells, strict=True))
    report("Random Split against gin rummy", f"{split / gin_rummy:.2f}x", "at least 1x", split >= gin_rummy)
    print(f"  {split:,.0f} and {gin_rummy:,.0f} moves a second")


if __name__ == "__main__":
    main()
