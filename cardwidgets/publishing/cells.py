"""Finds out, before publishing, whether a notebook's cells can run on a static site."""

import ast
import sys
from collections.abc import Iterator

from cardengine import CardError
from cardwidgets.catalogue import Entry
from cardwidgets.publishing.runtime import LIBRARIES

_OFFERED = {"cardengine", "cardwidgets", *LIBRARIES, *sys.stdlib_module_names}
_WAY_OUT = "Tag the cell notebook-only, or publish for Binder (without --static)."


def code_cells(entry: Entry) -> list[tuple[int, str]]:
    """The code to run, by place among the cells shown. Refuses a cell that needs what the site lacks."""
    cells = [(n, cell["source"]) for n, cell in enumerate(entry.cells()) if cell["cell_type"] == "code"]
    for count, (_, source) in enumerate(cells, 1):
        where = f"{entry.file.name}, code cell {count}"
        try:
            tree = ast.parse(source)
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise CardError(
                f"{where}: line {getattr(error, 'lineno', None) or 1} is not plain Python, and a static site "
                f"has no % or ! commands. {_WAY_OUT}"
            ) from None
        if missing := sorted(set(_imports(tree)) - _OFFERED):
            raise CardError(
                f"{where} needs {', '.join(missing)}, but a static site has only cardwidgets, cardengine, "
                f"{', '.join(LIBRARIES)} and Python's standard library. {_WAY_OUT}"
            )
    return cells


def _imports(node: ast.AST) -> Iterator[str]:
    """The packages that the code imports, but for those inside a `try`, which it may do without."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]
        elif not isinstance(node, ast.Try):
            waiting += ast.iter_child_nodes(node)
