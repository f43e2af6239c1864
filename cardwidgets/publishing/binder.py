"""A self-contained repository that Binder launches."""

import json
from collections.abc import Sequence
from pathlib import Path

from cardwidgets.catalogue import Entry, lessons_folder
from cardwidgets.folders import write_unless_edited
from cardwidgets.hosting.needs import needs_of
from cardwidgets.publishing.addresses import BINDER, INDEX_PATH, launch_links
from cardwidgets.publishing.choice import Published, merged, own_files
from cardwidgets.publishing.package import wheel
from cardwidgets.publishing.pins import PYTHON, with_pins
from cardwidgets.publishing.templating import fill

MANIFEST = ".cardwidgets-binder.json"


def publish_repository(
    folder: Path, entries: Sequence[Entry], *, binder: str | None, answer_keys: bool
) -> Published:
    needs = [needs_of(entry) for entry in entries]
    carried = merged(map(own_files, entries, needs))
    wheel_name, wheel_content = wheel()
    package = f"package/{wheel_name}"
    links = launch_links(binder) if binder else None
    texts = launch_files(package, answer_keys=answer_keys) | {
        "binder/requirements.txt": with_pins(fill("requirements.txt"), needs),
        "README.md": fill("README.md", entries=entries, links=links, binder=BINDER, index=INDEX_PATH),
        ".gitattributes": fill("gitattributes"),
    }
    files = {name: text.encode() for name, text in texts.items()} | {package: wheel_content}
    lessons = carried | {entry.name: entry.file.read_bytes() for entry in entries}
    files |= {f"lessons/{name}": content for name, content in lessons.items()}
    kept = write_unless_edited(folder, files, MANIFEST, removable=_is_ours)
    return Published(len(entries), sorted(carried), kept)


def launch_files(package: str, *, answer_keys: bool) -> dict[str, str]:
    """What Binder and GitHub read, for a repository in which pip finds cardwidgets at the path `package`."""
    server = {
        "ServerApp": {
            "jpserver_extensions": {"cardwidgets.publishing.jupyter": True},
            "default_url": f"/{INDEX_PATH}",
        },
        "Cardwidgets": {"folder": "lessons", "copy_lessons": False, "answer_keys": answer_keys},
    }
    voila = {"VoilaConfiguration": {"show_tracebacks": False}}
    return {
        ".github/workflows/pages.yml": fill(
            "pages.yml", wheel=package, python=PYTHON, answer_keys=answer_keys
        ),
        "binder/jupyter_server_config.json": json.dumps(server, indent=2) + "\n",
        "binder/postBuild": fill("postBuild", package=package),
        "binder/requirements.txt": fill("requirements.txt"),
        "binder/runtime.txt": f"python-{PYTHON}\n",
        "binder/start": fill("start"),
        "voila.json": json.dumps(voila, indent=2) + "\n",
    }


def _is_ours(name: str) -> bool:
    """A teacher's own file is never removed, since this may be its only copy."""
    return not name.startswith("lessons/") or (lessons_folder() / name.removeprefix("lessons/")).exists()
