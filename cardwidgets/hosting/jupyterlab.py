"""A folder of lessons to edit, and JupyterLab opened on it."""

import hashlib
import json
import os
import sys
from pathlib import Path

from cardengine import CardError
from cardwidgets.catalogue import read_catalogue
from cardwidgets.hosting import network

MANIFEST = ".cardwidgets-lessons.json"


def copy_lessons(folder: Path, source: Path | None = None) -> list[str]:
    """Copy the lessons, and return the names of those left alone because they had been edited.

    A manifest remembers what was copied, so a later release can refresh the files that nobody touched.
    """
    kept = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        copied = _read_manifest(folder / MANIFEST)
        for entry in read_catalogue(source):
            target, original = folder / entry.file.name, entry.file.read_bytes()
            found = _digest(target.read_bytes()) if target.exists() else None
            if found not in (None, _digest(original), copied.get(target.name)):
                kept.append(target.name)
                continue
            if found != _digest(original):
                target.write_bytes(original)
            copied[target.name] = _digest(original)
        (folder / MANIFEST).write_text(json.dumps({"format": 1, "files": copied}, indent=1), encoding="utf-8")
    except OSError as error:
        raise CardError(f"Cannot copy the lessons to {folder}: {error.strerror}.") from None
    return kept


def open_jupyterlab(folder: Path, *, port: int | None, open_browser: bool) -> None:
    """Run JupyterLab in this process until it is stopped."""
    arguments = [
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    if port is not None:
        for listener in network.listen(network.LOOPBACK, port):
            port = listener.getsockname()[1]
            listener.close()
        arguments += [f"--port={port}", "--port-retries=0"]
    if not open_browser:
        arguments.append("--no-browser")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")
    # A `python3` kernel in the user's own Jupyter folder may belong to a Python that lacks cardwidgets.
    own_data = str(Path(sys.prefix, "share", "jupyter"))
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [own_data, os.environ.get("JUPYTER_PATH")]))
    os.chdir(folder)

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance([f"--ip={network.LOOPBACK}", *arguments])  # type: ignore[no-untyped-call]


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _read_manifest(file: Path) -> dict[str, str]:
    """Empty if missing or damaged, which only means that every file that differs is kept."""
    try:
        manifest = json.loads(file.read_bytes())
        return dict(manifest["files"]) if manifest["format"] == 1 else {}
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}
