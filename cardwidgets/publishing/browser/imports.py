"""Quicker imports in Pyodide, where compiling source takes most of the time to start.

This is installed as `sitecustomize`, so Pyodide's own start-up gains from it too. Each module is compiled
once, where `zipimport` would compile it twice, and the page keeps the bytecode for its next visit.
"""

import marshal
import os
import sys
from _frozen_importlib_external import FileFinder, SourceFileLoader
from zipimport import zipimporter

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

_HERE = os.path.dirname(__file__)  # noqa: PTH120 (pathlib would have to be compiled first)
_kept: "dict[str, bytes]" = {}
_fresh: "dict[str, Any]" = {}


def _code(name: str, compile_module: "Callable[[str], Any]") -> "Any":
    if name in _kept:
        return marshal.loads(_kept[name])
    _fresh[name] = compile_module(name)
    return _fresh[name]


class _StandardLibrary(zipimporter):
    def get_filename(self, fullname: str) -> str:
        ending = "/__init__.py" if self.is_package(fullname) else ".py"
        return f"{self.archive}/{self.prefix}{fullname.rpartition('.')[2]}{ending}"

    def get_code(self, fullname: str) -> "Any":
        return _code(fullname, super().get_code)


class _OurModule(SourceFileLoader):
    def get_code(self, fullname: str) -> "Any":
        return _code(fullname, super().get_code)


def _our_folder(path: str) -> FileFinder:
    if not path.startswith(_HERE):
        raise ImportError(path)
    return FileFinder(path, (_OurModule, [".py"]))


def new_bytecode() -> bytes | None:
    """All the bytecode so far, if any is new since the last call."""
    if not _fresh:
        return None
    _kept.update({name: marshal.dumps(code) for name, code in _fresh.items()})
    _fresh.clear()
    return marshal.dumps(_kept)


def _install() -> None:
    with open(f"{_HERE}/bytecode", "rb") as file:  # noqa: PTH123
        if earlier := file.read():
            _kept.update(marshal.loads(earlier))
    sys.dont_write_bytecode = True
    sys.path_hooks[:0] = [_StandardLibrary, _our_folder]
    sys.path_importer_cache.clear()


if __name__ == "sitecustomize":
    _install()
