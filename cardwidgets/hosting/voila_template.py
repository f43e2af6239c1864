"""Our lesson page for Voila as a Jupyter server extension, as on Binder or a JupyterHub.

There each learner has a whole Jupyter server of their own, so none of `serve`'s limits applies.
"""

import os
from typing import Any

from traitlets.config import Config

from cardwidgets.catalogue import Cell, shown_cells
from cardwidgets.hosting import front_end, pages


def use_template(config: Config, links: pages.Links) -> None:
    """Call this from a Jupyter configuration file. The caller serves `links.index` and `links.static`."""

    def open_lesson(notebook: Any, name: str) -> str:
        return pages.open_lesson(name, notebook.cells, links)

    def close_dashboard(cells: list[Cell], page_config: dict[str, Any]) -> str:
        failed = any(output["output_type"] == "error" for cell in cells for output in cell.get("outputs", ()))
        return pages.close_dashboard(None if failed else cells, page_config)

    # Voila looks for templates only in Jupyter's data folders.
    folders = [str(pages.HERE / "share"), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    config.VoilaConfiguration.template = "cardwidgets"
    config.VoilaConfiguration.prelaunch_hook = _without_hidden_cells
    config.VoilaConfiguration.page_config_hook = front_end.trim
    config.VoilaExporter.filters = {"open_lesson": open_lesson, "close_dashboard": close_dashboard}


def _without_hidden_cells(_request: object, notebook: Any, cwd: str) -> None:
    notebook.cells = [type(notebook)(cell) for cell in shown_cells(notebook)]
