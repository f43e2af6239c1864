"""A repository's launch links on Binder."""

import re
import subprocess
from pathlib import Path
from urllib.parse import quote

from cardengine import CardError

BINDER = "https://mybinder.org"
INDEX_PATH = "cardwidgets/"
"""The lesson index, below a Jupyter server's base URL."""
LAB_PATH = "lab/tree/lessons"

# https://host/path, ssh://git@host/path, git@host:path or host/path. A user and password are passed over.
_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?|ssh|git)://)?(?:[^/\s]*@)?(?P<host>(?:\w[\w-]*\.)+[a-z][\w-]*)(?P<port>:\d+(?=/))?"
    r"[:/](?P<path>\w[\w.~-]*(?:/[\w.~-]+)*)/?",
    re.ASCII | re.IGNORECASE,
)
_GITHUB_PATH = re.compile(r"(?P<name>[^/]+/[^/]+)(?:/tree/(?P<branch>.+))?")


def binder_address(repository: str | None, folder: Path) -> str | None:
    """Where Binder launches this repository, or else the folder's git remote. None if there is neither."""
    if repository is None:
        return _on_binder(_git_remote(folder))
    if address := _on_binder(repository.strip()):
        return address
    # What was typed is not repeated, as it may hold a password.
    raise CardError(
        "--repository must be a repository's public address, such as https://github.com/OWNER/NAME."
    )


def launch_links(binder: str) -> dict[str, str]:
    paths = {"lessons": INDEX_PATH, "lab": LAB_PATH}
    return {name: f"{binder}?urlpath={quote(path, safe='')}" for name, path in paths.items()}


def _on_binder(repository: str) -> str | None:
    found = _ADDRESS.fullmatch(repository) if len(repository) < 500 else None
    if not found:
        return None
    host, path = found["host"].lower().removeprefix("www."), found["path"].removesuffix(".git")
    if host == "github.com":
        parts = _GITHUB_PATH.fullmatch(path)
        return parts and f"{BINDER}/v2/gh/{parts['name']}/{quote(parts['branch'] or 'HEAD', safe='')}"
    if host == "gitlab.com":
        name, _, branch = path.partition("/-/tree/")
        return f"{BINDER}/v2/gl/{quote(name, safe='')}/{quote(branch or 'HEAD', safe='')}"
    web = f"https://{found['host']}/{path}"
    if (found["scheme"] or "").lower().startswith("http"):
        web = f"{found['scheme']}://{found['host']}{found['port'] or ''}/{path}"
    return f"{BINDER}/v2/git/{quote(web, safe='')}/HEAD"


def _git_remote(folder: Path) -> str:
    def git(*arguments: str) -> list[str]:
        command = ["git", "-C", str(folder), *arguments]
        return (
            subprocess.run(command, capture_output=True, check=False).stdout.decode(errors="replace").split()
        )

    # Binder looks only at the top of a repository, so a repository around the folder does not count.
    if not (folder / ".git").exists():
        return ""
    try:
        remotes = sorted(git("remote"), key=lambda name: name != "origin")
        return "".join(git("config", "--get", f"remote.{remotes[0]}.url")) if remotes else ""
    except FileNotFoundError:
        return ""
