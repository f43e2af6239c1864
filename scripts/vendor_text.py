"""Rebuild the copies of marked and Temml, which read Markdown and LaTeX: `python -m scripts.vendor_text`."""

import json
import re
import tempfile
from pathlib import Path

from scripts.vendor_d3 import BUNDLER, VENDOR, npm

ENTRIES = {
    "marked@18": 'export { Marked } from "marked";',
    "temml@0.14": 'import temml from "temml"; export const { render } = temml;',
}


def main() -> None:
    notices = []
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "package.json").write_text("{}")
        npm(folder, "install", "--ignore-scripts", "--no-audit", "--no-fund", BUNDLER, *ENTRIES)
        for package, entry in ENTRIES.items():
            name = package.partition("@")[0]
            home = folder / "node_modules" / name
            (folder / "entry.js").write_text(entry)
            options = (
                "--bundle --minify --format=esm --target=safari15.4,chrome100,firefox102 --outfile=out.js"
            )
            npm(folder, "exec", "--", "esbuild", "entry.js", *options.split())
            title = f"{name} {json.loads((home / 'package.json').read_bytes())['version']}"
            banner = f"// {title}, built by scripts/vendor_text.py. Licence: TEXT-LICENSES.txt.\n"
            _write(f"{name}.js", banner + (folder / "out.js").read_text(encoding="utf-8"))
            notices.append(f"{title}\n\n{next(home.glob('LICENSE*')).read_text(encoding='utf-8')}")
        styles = (folder / "node_modules/temml/dist/Temml-Local.css").read_text(encoding="utf-8")
    # Its one font is for script capitals, and no host could be asked for it.
    _write(
        "temml.css",
        re.sub(r"\s+", " ", re.sub(r"(?s)/\*.*?\*/|@font-face *\{.*?\}", "", styles)).strip() + "\n",
    )
    _write("TEXT-LICENSES.txt", "\n".join(notices))


def _write(name: str, text: str) -> None:
    (VENDOR / name).write_text(text, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
