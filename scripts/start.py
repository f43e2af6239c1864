"""What the double-click starters run: installs this copy the first time, then serves its lessons.

It needs only the standard library. Arguments go to `cardwidgets serve`.
"""

import hashlib
import os
import signal
import sqlite3
import subprocess
import sys
import webbrowser
from pathlib import Path

COPY = Path(__file__).resolve().parents[1]
# Not inside the copy, which may be synced to a cloud, or so deep that Windows refuses Jupyter's long paths.
HOME = Path(os.environ.get("CARDWIDGETS_HOME") or Path.home() / ".cardwidgets")
ENVIRONMENT = HOME / "python"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
INSTALLED = ENVIRONMENT / "installed.txt"
USUAL_ADDRESS = "http://127.0.0.1:8866/"


def fingerprint() -> str:
    """It changes with the code, but not with the lessons, which are served from the copy itself."""
    digest = hashlib.sha256(sys.version.encode())
    for file in sorted([COPY / "pyproject.toml", *COPY.glob("cardwidgets/**/*"), *COPY.glob("engine/**/*")]):
        if file.is_file() and file.suffix not in ("", ".pyc", ".nbc", ".nbi"):
            digest.update(file.read_bytes())
    return digest.hexdigest()


def is_installed() -> bool:
    return PYTHON.exists() and INSTALLED.exists() and INSTALLED.read_text("ascii") == fingerprint()


def step(doing: str, advice: str, *command: str | Path) -> None:
    print(f"\n=== {doing} ===", flush=True)
    if subprocess.run(command, check=False).returncode:
        sys.exit(f"\nThat did not work. {advice} Then start cardwidgets again.")


def install() -> None:
    print(f"Installing cardwidgets in {HOME}\nThis happens once. It needs the internet and a few minutes.")
    step(
        "Step 1 of 2: making room",
        "On Debian or Ubuntu, install the package python3-venv. Otherwise, check that the disk has room.",
        *(sys.executable, "-m", "venv", "--clear", ENVIRONMENT),
    )
    step(
        "Step 2 of 2: downloading and installing. The last part is silent for a minute or two",
        "Check that you are online, and that the school's filter allows pypi.org and files.pythonhosted.org.",
        *(PYTHON, "-m", "pip", "install", "--prefer-binary", "--disable-pip-version-check", COPY),
    )
    INSTALLED.write_text(fingerprint(), "ascii")


def main() -> int:
    HOME.mkdir(parents=True, exist_ok=True)
    # The one lock that the standard library has on every system. It ends with this process.
    lock = sqlite3.connect(HOME / "running", timeout=0)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        if is_installed() and not sys.argv[1:]:
            webbrowser.open(USUAL_ADDRESS)
        sys.exit("cardwidgets is already running, or being installed, in another window.")
    if not is_installed():
        install()
    print("\nStarting cardwidgets. Keep this window open while you use it.", flush=True)
    serve = [PYTHON, "-m", "cardwidgets", "serve", "--lessons", COPY / "lessons", *sys.argv[1:]]
    with subprocess.Popen(serve, cwd=HOME) as server:
        # Ctrl+C reaches the server too, which needs time to close the class file.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: server.terminate())
    return server.returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Stopped. The installation begins again next time.")
    except OSError as error:
        sys.exit(f"cardwidgets cannot start: {error}")
