"""The lessons and tools on offer, read from a folder of notebooks."""

import json
import logging
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from cardengine import CardError

KINDS = ("table", "rules", "probability", "tool", "other")
MAX_NOTEBOOK_BYTES = 20_000_000
_LAST = 1_000_000
_NUMBER = re.compile(r"-?[0-9]{1,9}(\.[0-9]+)?")
_HEADING = re.compile(r"\s*#[ \t]+(?P<title>[^\n]+)\n*(?P<rest>.*)", re.DOTALL)

Cell = dict[str, Any]


@dataclass(frozen=True)
class Entry:
    """One notebook: a table, a lesson or a tool."""

    id: str
    title: str
    kind: str
    order: float
    summary: str
    builds_on: tuple[str, ...]
    file: Path

    @property
    def path(self) -> str:
        """Its address under `cardwidgets serve`."""
        return f"/voila/render/{quote(self.file.name)}"

    def cells(self) -> list[Cell]:
        """The cells that a dashboard shows, each with its `source` as one string."""
        return shown_cells(_read_notebook(self.file))


def lessons_folder() -> Path:
    """The folder of shipped lessons: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent
    return package / "lessons" if (package / "lessons").is_dir() else package.parent / "lessons"


def read_catalogue(folder: Path | None = None) -> list[Entry]:
    """Every notebook in the folder, in teaching order. One that cannot be read is logged and left out."""
    folder = folder or lessons_folder()
    if not folder.is_dir():
        raise CardError(f"There is no folder of lessons at {folder}.")
    files = [file for file in folder.glob("*.ipynb") if file.is_file() and not file.name.startswith(".")]
    entries = [_cached_entry(file, file.stat().st_mtime_ns, file.stat().st_size) for file in files]
    return sorted(filter(None, entries), key=lambda entry: (KINDS.index(entry.kind), entry.order, entry.id))


def read_entry(file: Path) -> Entry:
    """Describe a notebook from `metadata.cardwidgets`, or from its first heading where that is silent."""
    notebook = _read_notebook(file)
    cells = shown_cells(notebook)
    title, introduction = split_heading(cells[0]) if cells else ("", "")
    about = _field(_field(notebook, "metadata", dict, {}), "cardwidgets", dict, {})
    kind, order = (str(about.get(name)).strip().lower() for name in ("kind", "order"))
    return Entry(
        id=file.stem,
        title=_field(about, "title", str, "") or title or file.stem,
        kind=kind if kind in KINDS else "other",
        order=float(order) if _NUMBER.fullmatch(order) else _LAST,
        summary=_field(about, "summary", str, "") or " ".join(introduction.split("\n\n")[0].split()),
        builds_on=tuple(name for name in _field(about, "builds_on", list, []) if isinstance(name, str)),
        file=file,
    )


def split_heading(cell: Cell) -> tuple[str, str]:
    """The `# Title` that opens a Markdown cell and the text after it; two empty strings if it has none."""
    found = _HEADING.fullmatch(cell["source"]) if cell["cell_type"] == "markdown" else None
    return (found["title"].strip(), found["rest"].strip()) if found else ("", "")


@lru_cache(maxsize=1024)
def _cached_entry(file: Path, _modified: int, _size: int) -> Entry | None:
    try:
        return read_entry(file)
    except CardError as error:
        logging.getLogger(__name__).warning("%s It is left out of the lessons.", error)
        return None


def _read_notebook(file: Path) -> dict[str, Any]:
    try:
        if file.stat().st_size > MAX_NOTEBOOK_BYTES:
            raise CardError(f"{file.name} is larger than the limit of {MAX_NOTEBOOK_BYTES // 10**6} MB.")
        notebook = json.loads(file.read_bytes())
        # A lone surrogate is valid JSON, but no page or terminal can show it.
        json.dumps(notebook, ensure_ascii=False).encode()
    except OSError as error:
        raise CardError(f"{file.name} cannot be read: {error.strerror}.") from None
    except CardError:
        raise
    except (ValueError, RecursionError):
        raise CardError(f"{file.name} is not a notebook: it is not valid JSON.") from None
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list) or not all(map(_is_cell, cells)):
        raise CardError(f"{file.name} is not a notebook: its cells are missing or damaged.")
    return dict(notebook)


def _is_cell(cell: object) -> bool:
    if not isinstance(cell, dict) or cell.get("cell_type") not in ("code", "markdown", "raw"):
        return False
    source = cell.get("source")
    return isinstance(source, str | list) and all(isinstance(line, str) for line in source)


def shown_cells(notebook: dict[str, Any]) -> list[Cell]:
    """A notebook's prose and code, but for the cells tagged `notebook-only`."""
    return [
        {**cell, "source": "".join(cell["source"])}
        for cell in notebook["cells"]
        if cell["cell_type"] in ("code", "markdown")
        and "notebook-only" not in _field(_field(cell, "metadata", dict, {}), "tags", list, [])
    ]


def _field(data: dict[str, Any], name: str, kind: Any, default: Any) -> Any:
    return data[name] if isinstance(data.get(name), kind) else default
