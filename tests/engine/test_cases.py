"""Example games with known results, through the command that scripts use."""

import json
from pathlib import Path

import pytest

from cardengine import DECK, War
from cardwidgets.cli import main


@pytest.mark.parametrize("game", ["war", "arneson", "split"])
def test_example_cases(game, tmp_path, capsys):
    lines = (Path(__file__).parent / "cases" / f"{game}.jsonl").read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines]
    files = [tmp_path / f"{number}.json" for number in range(len(cases))]
    for file, case in zip(files, cases, strict=True):
        file.write_text(json.dumps(case["record"]), encoding="utf-8")

    assert main(["replay", *map(str, files), "--finish", "--json"]) == 0

    results = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(results) == 150
    for number, (case, result) in enumerate(zip(cases, results, strict=True), start=1):
        expected = case["expect"]
        for summary in (expected, result):
            summary.get("legal", []).sort()
        assert {key: result[key] for key in expected} == expected, f"line {number}"


@pytest.mark.parametrize(
    ("pickup", "first", "second", "winner", "battles"),
    [
        pytest.param("loser_first", [1, 3], [4, 2], 2, 6, id="Codeforces 546C"),
        pytest.param("loser_first", [2], [1, 3], None, None, id="Codeforces 546C, endless"),
        pytest.param("winner_first", [9, 2, 6, 3, 1], [5, 8, 4, 7, 10], 2, 29, id="Advent of Code 2020"),
        pytest.param("winner_first", [43, 19], [2, 29, 14], None, None, id="Advent of Code 2020, endless"),
        pytest.param("winner_first", [2, 13, 7], [4, 3, 8], 1, 13, id="Dodona"),
    ],
)
def test_small_games_from_outside(pickup, first, second, winner, battles):
    card_for = dict(zip(sorted(first + second), DECK[::4], strict=False))
    game = War(0, deals=[{"piles": [[card_for[n] for n in pile] for pile in (first, second)]}], pickup=pickup)
    game.finish()
    assert game.winner == winner
    if winner:
        assert (game.reason, game.battles) == ("all_cards", battles)
    else:
        assert game.reason == "endless"
