"""Photograph a page at projector and phone sizes: `python -m tests.support.screenshot play-war out/war`."""

import argparse
from pathlib import Path

from tests.support import browser as browsing
from tests.support.server import serve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", help="a lesson's id, a path that starts with /, or - with --code")
    parser.add_argument("prefix", type=Path, help="writes PREFIX-desktop.png and PREFIX-phone.png")
    parser.add_argument("--code", action="append", default=[], help="a cell of a scratch notebook")
    parser.add_argument("--click", action="append", default=[], help="the name of a button to press first")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--full", action="store_true", help="the whole page, not only the first screen")
    parser.add_argument("--axe", action="store_true", help="also print what axe finds")
    args = parser.parse_args()

    problems = browsing.Problems()
    with serve() as server, browsing.chromium() as browser:
        page = browsing.watched_page(browser, problems, color_scheme="dark" if args.dark else "light")
        site = browsing.ServedSite(server)
        try:
            if args.code:
                site.open_code(page, *args.code)
            elif args.page.startswith("/"):
                page.goto(server.url + args.page[1:])
            else:
                site.open(page, args.page)
            for name in args.click:
                page.get_by_role("button", name=name).first.click()
                browsing.settle(page)
            for name, size in (("desktop", browsing.DESKTOP), ("phone", browsing.PHONE)):
                page.set_viewport_size(size)
                print(file := f"{args.prefix}-{name}.png")
                page.screenshot(path=file, full_page=args.full)
                if args.axe:
                    print(*browsing.accessibility_faults(page), sep="\n")
        finally:
            print(*problems.found(), *server.log().splitlines()[2:], sep="\n")


if __name__ == "__main__":
    main()
