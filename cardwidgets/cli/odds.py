"""Give exact odds for a shuffled deck with the seen cards taken out."""

import argparse
import json

from cardengine.formatting import percent


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "question",
        metavar="QUESTION",
        type=str.lower,
        choices=("tie", "aces", "match", "hand"),
        help="in War, tie (the next two cards) or aces (among the next 26); "
        "in Split, match (the next two cards) or hand (matches in the next nine)",
    )
    parser.add_argument(
        "--seen",
        nargs="*",
        action="extend",
        default=[],
        metavar="CARD",
        help="cards that are out of the deck",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    from cardengine.odds.counting import QUESTIONS

    odds = QUESTIONS[args.question](" ".join(args.seen))
    outcomes = odds.as_data()["outcomes"]
    if args.json:
        print(json.dumps({"outcomes": {outcome["name"]: outcome["fraction"] for outcome in outcomes}}))
        return
    print(odds.basis)
    width = len(f"{odds.total:,}")
    for outcome in outcomes:
        count = f"{odds.counts[outcome['name']]:>{width},} of {odds.total:,}"
        print(f"{outcome['label']!s:<14}{percent(outcome['chance'], 2):>8}  {count} = {outcome['fraction']}")
