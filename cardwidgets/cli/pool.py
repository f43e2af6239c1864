"""Add up class tallies from CSV, TSV or xlsx files."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from cardengine import CardError

if TYPE_CHECKING:
    from cardwidgets.classroom.tally_files import Tallies


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="FILE",
        help="a table with a group column, and a column of counts for each outcome",
    )
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="HEADING=ROLE",
        help="say what a column holds: group, outcome, trials, trial-number, time, ignore, or an outcome "
        "such as tie",
    )
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(args: argparse.Namespace) -> None:
    from cardwidgets.classroom.headings import squashed
    from cardwidgets.classroom.tally_files import DoubtError, TallyFile, pooled

    files = {file.resolve(): file for file in args.files}
    choices = dict(map(_choice, args.column))
    tables = [TallyFile(str(file), _contents(file), choices) for file in files.values()]
    present = {squashed(column.heading) for table in tables for column in table.columns}
    if absent := [heading for heading in choices if squashed(heading) not in present]:
        raise CardError(f"--column: No file has a column headed {absent[0]!r}.")
    try:
        pool = pooled([(table.name, table.read()) for table in tables])
    except DoubtError as error:
        raise CardError(
            f'{error} To say what a column holds, add --column "HEADING=ROLE", where ROLE is group, outcome, '
            "trials or ignore."
        ) from None
    repeats = ["a file that is named twice counts once."] if len(files) < len(args.files) else []
    for note in [*repeats, *pool.notes, *_odd_groups(pool)]:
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


def _odd_groups(pool: "Tallies") -> Iterator[str]:
    from cardwidgets.activities.lab.stats import Sums
    from cardwidgets.classroom.strays import MOST_OUTCOMES, strays

    odd: set[str] = set()
    for outcome in pool.outcomes[:MOST_OUTCOMES]:
        shares = {
            str(place): Sums(sum(counts.values()), counts.get(outcome, 0), counts.get(outcome, 0))
            for place, (_, counts) in enumerate(pool.groups)
        }
        odd |= strays(shares, True, None)
    for place in sorted(map(int, odd)):
        name = pool.groups[place].name
        yield f"{name!r} is too far from the others to be the same experiment, but is counted."


def _choice(given: str) -> tuple[str, str]:
    from cardwidgets.classroom.columns import CHOICES

    heading, _, role = (part.strip() for part in given.rpartition("="))
    if not heading or role.lower() not in CHOICES:
        raise CardError(f"--column {given}: Write HEADING=ROLE, where ROLE is one of: {', '.join(CHOICES)}.")
    return heading, role.lower()


def _contents(file: Path) -> bytes:
    from cardwidgets.classroom.sheets import MAX_FILE_BYTES

    try:
        with file.open("rb") as opened:
            return opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CardError(f"{file}: It cannot be read: {error.strerror}.") from None
