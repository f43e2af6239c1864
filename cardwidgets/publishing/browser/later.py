"""Files that few pages need. Each is empty until Python first opens it, and is fetched then."""

import json
import sys
import zlib
from collections.abc import Callable
from pathlib import Path

from cardengine import CardError, msg


def fetch_when_opened(parts: str, fetch: Callable[[int], bytes | None]) -> None:
    """`parts` is JSON: the paths in each part. `fetch` gives a part by its place in that list."""
    waiting = {path: place for place, paths in enumerate(json.loads(parts)) for path in paths}

    def on_event(event: str, arguments: tuple[object, ...]) -> None:
        if event != "open" or (place := waiting.get(str(arguments[0]))) is None:
            return
        paths = [path for path in waiting if waiting[path] == place]
        for path, text in zip(paths, _unpack(fetch(place)), strict=True):
            del waiting[path]
            Path(path).write_text(text, encoding="utf-8")

    for path in waiting:
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).touch()
    sys.addaudithook(on_event)


def _unpack(part: bytes | None) -> list[str]:
    try:
        return list(json.loads(zlib.decompress(bytes(b"" if part is None else part), wbits=31)))
    except zlib.error:
        raise CardError(msg("The server is out of reach. Check the Wi-Fi and keep this page open.")) from None
