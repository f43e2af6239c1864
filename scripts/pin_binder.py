"""Pins Binder's environment to today's releases, and rewrites binder/, voila.json and the workflow.

Run `python scripts/pin_binder.py` after changing the dependencies, and then the deployment tests.
"""

import subprocess
import sys
from pathlib import Path

from cardwidgets.publishing.binder import launch_files
from cardwidgets.publishing.pins import PYTHON

ROOT = Path(__file__).parents[1]
PINS = ROOT / "cardwidgets" / "publishing" / "templates" / "requirements.txt"
HEADER = "# Every package that cardwidgets needs, and a Jupyter Notebook that fits this JupyterLab.\n"


def main() -> None:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-header", "--no-annotate"]
    command += [
        "--python-version",
        PYTHON,
        "--python-platform",
        "x86_64-manylinux_2_28",
        "pyproject.toml",
        "-",
    ]
    # Binder's image comes with Notebook, which accepts only one minor release of JupyterLab.
    pins = subprocess.run(command, input=b"notebook", cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    PINS.write_text(HEADER + "".join(f"{pin}\n" for pin in pins.decode().split()), "utf-8", newline="\n")
    for name, text in launch_files(".", answer_keys=False).items():
        (ROOT / name).parent.mkdir(parents=True, exist_ok=True)
        (ROOT / name).write_text(text, "utf-8", newline="\n")
        if text.startswith("#!"):
            (ROOT / name).chmod(0o755)


if __name__ == "__main__":
    main()
