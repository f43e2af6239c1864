"""Play the moves of saved games and say where each stands."""

import argparse
import json
from typing import Any

from cardengine import Game, Split, War, load
from cardengine.duel import Duel
from cardengine.errors import located

_ENDINGS = {
    None: "Still in play",
    "all_cards": "Seat {winner} won every card",
    "wars": "Seat {winner} won the short game",
    "short": "Seat {winner} won, as the other had too few cards for a war",
    "draw": "Drawn",
    "endless": "Endless: a position came round again",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a game record")
    parser.add_argument("--finish", action="store_true", help="then play classic War to its end")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each file")


def run(args: argparse.Namespace) -> None:
    # Nothing is printed until every file has played, so a script never reads half an answer.
    lines = []
    for path in args.files:
        game = load(path)
        if args.finish and isinstance(game, War):
            with located(path):
                game.finish()
        lines.append(json.dumps(game.summary()) if args.json else f"{path}: {_in_words(game)}")
    print("\n".join(lines))


def _in_words(game: Game[Any]) -> str:
    if isinstance(game, Duel):
        return (
            f"{_ENDINGS[game.reason].format(winner=game.winner)}. Battles: {game.battles}. Wars: {game.wars}."
        )
    scores = f" Scores: {', '.join(map(str, game.scores))}." if isinstance(game, Split) else ""
    if game.over:
        winners = " and seat ".join(map(str, game.winners))
        return f"Won by seat {winners}.{scores}" if winners else f"Drawn.{scores}"
    where = f"Round {game.round}, seat" if isinstance(game, Split) else "Seat"
    return f"{where} {game.to_move} to move.{scores}"
