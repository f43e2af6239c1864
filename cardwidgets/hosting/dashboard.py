"""A notebook as a Voila dashboard: its prose at once, then its outputs, then Voila's front end."""

import asyncio
import contextlib
import logging
from typing import Any

import nbformat
from nbclient.exceptions import CellExecutionError
from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from voila.execute import VoilaExecutor

from cardwidgets.catalogue import Cell, read_catalogue
from cardwidgets.hosting import front_end, pages
from cardwidgets.hosting.handlers import Handler
from cardwidgets.hosting.pool import FullError, Place

RUN_SECONDS = 120

log = logging.getLogger(__name__)


class DashboardHandler(Handler):
    _gone = False

    async def get(self, name: str) -> None:
        entry = next((entry for entry in read_catalogue(self.site.folder) if entry.file.name == name), None)
        if entry is None:
            raise HTTPError(404)
        self.remember_visitor()
        self.set_header("Cache-Control", "no-store")
        cells = entry.cells()
        head = front_end.preloads(self.site.page_config)
        opening = pages.open_lesson(entry.id, cells, language=self.language, head=head)
        try:
            place = self.site.pool.reserve(self.visitor)
        except FullError:
            self.set_status(503)
            self.set_header("Retry-After", pages.RETRY_SECONDS)
            self.finish(pages.render_notice("full", self.language))
            return

        try:
            self.write(opening)
            with contextlib.suppress(StreamClosedError):
                await self.flush()
            executed = await self._run(place, cells)
        except Exception:
            log.exception("%s did not run.", entry.file.name)
            executed = None
        place.loading = False
        if executed is None or self._gone:
            self.site.pool.release(place)
        config = {**self.site.page_config, "kernelId": place.kernel_id}
        self.finish(pages.close_dashboard(executed, config, end=self.site.page_html))

    def on_connection_close(self) -> None:
        self._gone = True

    async def _run(self, place: Place, cells: list[Cell]) -> list[Cell] | None:
        """The cells with their outputs, or None if one failed: the kernel has printed its traceback."""
        kernel = await self.site.pool.kernel_for(place)
        notebook: Any = nbformat.from_dict({"metadata": {}, "cells": list(map(_runnable, cells))})  # type: ignore[no-untyped-call]
        executor = VoilaExecutor(
            notebook, km=self.site.pool.manager.get_kernel(kernel.id), record_timing=False
        )
        executor.kc = kernel.client
        try:
            async with asyncio.timeout(RUN_SECONDS):
                for index, cell in enumerate(notebook.cells):
                    await executor.execute_cell(cell, None, index, store_history=False)
        except CellExecutionError:
            return None
        finally:
            kernel.client.stop_channels()
        return list(notebook.cells)


def _runnable(cell: Cell) -> Cell:
    """Without the outputs and metadata that were saved with it."""
    blank: Cell = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": cell["cell_type"], "source": cell["source"], **blank}
