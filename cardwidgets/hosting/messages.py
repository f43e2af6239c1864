"""Which Jupyter messages may pass between a page and its kernel: widget traffic, and nothing else."""

import json
import time
from collections.abc import Callable, Sequence
from typing import Any

MAX_MESSAGE_BYTES = 4_000_000
MESSAGES_PER_SECOND = 500
_BURST_SECONDS = 4

_TO_PAGE = {
    "clear_output",
    "comm_close",
    "comm_info_reply",
    "comm_msg",
    "comm_open",
    "display_data",
    "kernel_info_reply",
    "status",
    "update_display_data",
}


def may_reach_kernel(channel: str, parts: Sequence[bytes]) -> bool:
    """Judge a message from a page, given as its header, parent header, metadata and content."""
    try:
        header, _parent, _metadata, content = (json.loads(part.decode()) for part in parts[:4])
        return channel == "shell" and _is_widget_request(header, content)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return False


def may_reach_page(header: bytes, content: bytes) -> bool:
    """Judge a message from a kernel. Source, errors and warnings stay on the server."""
    kind = json.loads(header)["msg_type"]
    return kind in _TO_PAGE or (kind == "stream" and json.loads(content)["name"] == "stdout")


def _is_widget_request(header: Any, content: Any) -> bool:
    # A kernel rewrites messages that claim an older protocol, so they might not stay what they seem.
    if not header["version"].startswith("5."):
        return False
    match header["msg_type"]:
        case "kernel_info_request" | "comm_info_request" | "comm_close":
            return True
        case "comm_open":
            # This target only reports the widgets' state. The ordinary one would construct a widget.
            return bool(content["target_name"] == "jupyter.widget.control")
        case "comm_msg" if content["data"]["method"] == "update":
            # Private traits name the code and the classes behind a widget.
            names = [
                *content["data"]["state"],
                *(path[0] for path in content["data"].get("buffer_paths", [])),
            ]
            return not any(name.startswith("_") for name in names)
        case "comm_msg":
            return content["data"]["method"] in ("custom", "request_state", "request_states")
    return False


class Allowance:
    """A token bucket, in messages and in bytes, for one page."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._clear_at = clock()

    def spend(self, size: int) -> bool:
        """Count one message, and say whether the page is still within its limits."""
        now = self._clock()
        self._clear_at = max(self._clear_at, now) + max(1 / MESSAGES_PER_SECOND, size / MAX_MESSAGE_BYTES)
        return self._clear_at - now <= _BURST_SECONDS
