"""List the lessons and tools, with their addresses under `serve`."""

import argparse
import json
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lessons", type=Path, metavar="DIR", help="list this folder's notebooks instead")
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")


def run(args: argparse.Namespace) -> None:
    from cardwidgets.catalogue import read_catalogue

    entries = read_catalogue(args.lessons)
    width = max((len(entry.id) for entry in entries), default=0)
    for entry in entries:
        if args.json:
            names = ("id", "title", "path", "kind", "summary", "builds_on")
            print(json.dumps({name: getattr(entry, name) for name in names}))
        else:
            print(f"{entry.id:<{width}}  {entry.title}")
