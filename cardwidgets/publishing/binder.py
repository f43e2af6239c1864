"""A self-contained repository that Binder launches."""

import json
from collections.abc import Sequence
from pathlib import Path

from cardwidgets.catalogue import Entry, lessons_folder
from cardwidgets.folders import write_unless_edited
from cardwidgets.publishing.addresses import BINDER, INDEX_PATH, launch_links
from cardwidgets.publishing.package import wheel
from cardwidgets.publishing.templating import fill

MANIFEST = ".cardwidgets-binder.json"
PYTHON = "3.11"
_IDLE_SECONDS = 300


def publish_repository(
    folder: Path, entries: Sequence[Entry], *, binder: str | None, answer_keys: bool
) -> list[str]:
    """Write the repository, and return the names of the files left alone because they had been edited."""
    wheel_name, wheel_content = wheel()
    package = f"package/{wheel_name}"
    links = launch_links(binder) if binder else None
    texts = launch_files(package, answer_keys=answer_keys) | {
        "README.md": fill("README.md", entries=entries, links=links, binder=BINDER, index=INDEX_PATH),
        ".gitattributes": fill("gitattributes"),
        ".github/workflows/pages.yml": fill(
            "pages.yml", wheel=package, python=PYTHON, answer_keys=answer_keys
        ),
    }
    files = {name: text.encode() for name, text in texts.items()} | {package: wheel_content}
    files |= {f"lessons/{entry.file.name}": entry.file.read_bytes() for entry in entries}
    return write_unless_edited(folder, files, MANIFEST, removable=_is_ours)


def launch_files(package: str, *, answer_keys: bool) -> dict[str, str]:
    """What Binder reads, for a repository in which pip finds cardwidgets at the path `package`."""
    server = {
        "ServerApp": {
            "jpserver_extensions": {"cardwidgets.publishing.jupyter": True},
            "default_url": f"/{INDEX_PATH}",
        },
        # A session has little memory, and a tab that crashes never says that it has gone.
        "MappingKernelManager": {"cull_idle_timeout": _IDLE_SECONDS},
        "Cardwidgets": {"folder": "lessons", "copy_lessons": False, "answer_keys": answer_keys},
    }
    voila = {"VoilaConfiguration": {"show_tracebacks": False}}
    return {
        "binder/jupyter_server_config.json": json.dumps(server, indent=2) + "\n",
        "binder/postBuild": fill("postBuild", package=package),
        "binder/requirements.txt": fill("requirements.txt"),
        "binder/runtime.txt": f"python-{PYTHON}\n",
        "binder/start": fill("start"),
        "voila.json": json.dumps(voila, indent=2) + "\n",
    }


def _is_ours(name: str) -> bool:
    """A teacher's own notebook is never removed, since this may be its only copy."""
    return not name.startswith("lessons/") or (lessons_folder() / name.removeprefix("lessons/")).exists()
