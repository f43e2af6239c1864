"""Our lesson page for Voila as a Jupyter server extension, as on Binder or a JupyterHub.

There each learner has a whole Jupyter server of their own, so none of `serve`'s limits applies.
"""

import os
from typing import Any

from traitlets.config import Config

from cardwidgets.catalogue import Cell, shown_cells
from cardwidgets.hosting import front_end, pages

# Voila calls this every few seconds while a notebook runs, to keep the connection open.
_HEARTBEAT = "<script>window.voila_heartbeat = () => {};</script>"


def use_template(config: Config, links: pages.Links, end: str = "") -> None:
    """Call this before Voila loads. The caller serves `links.index` and `links.static`."""

    def open_lesson(notebook: Any, name: str) -> str:
        return pages.open_lesson(name, notebook.cells, links, head=_HEARTBEAT)

    def close_dashboard(cells: list[Cell], page_config: dict[str, Any]) -> str:
        failed = any(output["output_type"] == "error" for cell in cells for output in cell.get("outputs", ()))
        return pages.close_dashboard(None if failed else cells, page_config, end)

    # Voila looks for templates only in Jupyter's data folders.
    folders = [str(pages.HERE / "share"), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))
    config.VoilaConfiguration.template = "cardwidgets"
    config.VoilaConfiguration.prelaunch_hook = _before_running
    config.VoilaConfiguration.page_config_hook = front_end.trim
    config.VoilaExporter.filters = {"open_lesson": open_lesson, "close_dashboard": close_dashboard}


def _before_running(request: Any, notebook: Any, cwd: str) -> None:
    # Reading this sets its cookie, without which the page could not end its kernel.
    _ = request.xsrf_token
    notebook.cells = [type(notebook)(cell) for cell in shown_cells(notebook)]
