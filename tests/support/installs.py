"""Environments and git repositories outside the checkout."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

from tests.support.server import READY, Server, wait_until

ROOT = Path(__file__).parents[2]
UV = (sys.executable, "-m", "uv")


def run(*command: object, cwd: Path, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(
        list(map(str, command)),
        cwd=cwd,
        env={**os.environ, **(env or {})},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def new_environment(folder: Path) -> Path:
    """A virtual environment with nothing but pip. Returns the folder of its programs."""
    run(sys.executable, "-m", "venv", folder, cwd=folder.parent)
    return Path(sysconfig.get_path("scripts", "venv", {"base": str(folder)}))


def commit_all(folder: Path) -> Path:
    run("git", "init", "--quiet", cwd=folder)
    run("git", "add", "--all", cwd=folder)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run("git", *author, "commit", "--quiet", "--message", "Everything", cwd=folder)
    return folder


def copy_of_checkout(folder: Path) -> Path:
    """A git repository of the checkout as it is now, with whatever is not yet committed."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0")
    for name in filter(lambda name: (ROOT / name).is_file(), names):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    return commit_all(folder)


def private_jupyter(folder: Path) -> dict[str, str]:
    """Environment variables that keep a Jupyter server away from the user's own settings."""
    names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    return dict.fromkeys(names, str(folder))


def wait_until_serving(server: Server) -> None:
    """Wait for a starter to finish installing, and then note the address that it prints."""
    wait_until(
        lambda: re.search(READY, server.log()) or server.process.poll() is not None, "it is installed", 1800
    )
    found = re.search(READY, server.log())
    assert found, server.log()
    server.url = found[1]
