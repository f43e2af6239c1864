"""Add up class tallies from CSV, TSV or xlsx files."""

import argparse
import json
import sys
from pathlib import Path

from cardengine import CardError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a table with a group column, and a column of counts for each outcome",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    from cardwidgets.classroom.tally_files import pooled, read_tallies

    files = {file.resolve(): file for file in args.files}
    pool = pooled([(str(file), read_tallies(str(file), _contents(file))) for file in files.values()])
    repeats = ["a file that is named twice counts once."] if len(files) < len(args.files) else []
    for note in [*repeats, *pool.notes]:
        print(f"cardwidgets: note: {note}", file=sys.stderr)
    totals = pool.totals
    if args.json:
        print(json.dumps({"groups": len(pool.groups), "totals": totals}))
        return
    trials = sum(totals.values())
    print(f"Groups: {len(pool.groups):,}. Trials: {trials:,}.")
    for name, count in totals.items():
        print(
            f"{name:<{max(map(len, totals))}}  {count:>{len(f'{trials:,}')},}  {count / (trials or 1):>7.2%}"
        )


def _contents(file: Path) -> bytes:
    from cardwidgets.classroom.sheets import MAX_FILE_BYTES

    try:
        with file.open("rb") as opened:
            return opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CardError(f"{file}: It cannot be read: {error.strerror}.") from None
