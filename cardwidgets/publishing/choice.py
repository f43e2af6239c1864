"""Which notebooks and pages to publish."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from cardengine import CardError, Text
from cardengine.errors import quoted
from cardwidgets.catalogue import KINDS, Entry, read_catalogue, read_entry
from cardwidgets.hosting.teaching import teaching_titles

# What is published may be copied to any system, and Windows is the strictest about names.
_UNPORTABLE = re.compile(
    r'[<>:"/\\|?*\x00-\x1f\ud800-\udfff]|^\.|^(con|prn|aux|nul|com\d|lpt\d)$', re.IGNORECASE
)


def choose(lessons: Sequence[str] | None, notebooks: Sequence[Path] = ()) -> list[Entry]:
    """These shipped lessons (None is all), and a teacher's own. One with a lesson's name takes its place."""
    shipped = {entry.id: entry for entry in read_catalogue()}
    for name in lessons or ():
        if name not in shipped:
            raise CardError(f"There is no lesson {quoted(name)}. Choose from: {', '.join(shipped)}.")
    own: dict[str, Entry] = {}
    for file in _notebook_files(notebooks):
        entry = read_entry(file)
        if _UNPORTABLE.search(entry.id):
            raise CardError(f"{file.name!r} cannot be a file's name on every system: rename it.")
        other = own.setdefault(entry.id.casefold(), entry)
        if not other.file.samefile(file):
            raise CardError(f"{other.file} and {file} have the same name: rename one.")
    chosen = {name: shipped[name] for name in (shipped if lessons is None else lessons)} | own
    if not chosen:
        raise CardError("There is nothing to publish: name some --lessons or some --notebooks.")
    return sorted(chosen.values(), key=lambda entry: (KINDS.index(entry.kind), entry.order, entry.id))


def teaching_for(entries: Sequence[Entry]) -> dict[str, Text | str]:
    """The titles of the teachers' pages by name, without those of the lessons that are left out."""
    left_out = {entry.id for entry in read_catalogue()} - {entry.id for entry in entries}
    return {
        name: title for name, title in teaching_titles().items() if name.partition("-")[2] not in left_out
    }


def _notebook_files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            files = sorted(file for file in path.glob("*.ipynb") if not file.name.startswith("."))
            if not files:
                raise CardError(f"There are no notebooks in {path}.")
            yield from files
        elif not path.exists():
            raise CardError(f"There is no notebook or folder at {path}.")
        elif path.suffix != ".ipynb":
            raise CardError(f"{path.name} is not a notebook: its name does not end in .ipynb.")
        else:
            yield path
