"""The routes that Voila's front end uses to reach its kernel, each open to that kernel's owner alone."""

from collections.abc import Awaitable
from typing import Any, cast

from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1
from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection
from tornado.iostream import StreamBufferFullError
from tornado.web import HTTPError
from tornado.websocket import WebSocketClosedError, WebSocketHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from cardwidgets.hosting.handlers import Handler
from cardwidgets.hosting.messages import Allowance, may_reach_kernel, may_reach_page
from cardwidgets.hosting.pool import Place

PROTOCOL = "v1.kernel.websocket.jupyter.org"
_SOCKETS_PER_KERNEL = 4
_UNREAD_BYTES = 64_000_000
_POLICY_VIOLATION = 1008


class _OwnedHandler(Handler):
    def place(self, kernel_id: str) -> Place:
        place = self.site.pool.find(kernel_id, self.visitor)
        if place is None:
            raise HTTPError(404)
        return place


class KernelModelHandler(_OwnedHandler):
    def get(self, kernel_id: str) -> None:
        self.place(kernel_id)
        self.set_header("Cache-Control", "no-store")
        self.finish(self.site.pool.manager.kernel_model(kernel_id))


class ShutdownHandler(_OwnedHandler):
    """Receives a closing page's beacon. It may come twice, so a kernel that has gone is no error."""

    def post(self, kernel_id: str) -> None:
        if place := self.site.pool.find(kernel_id, self.visitor):
            self.site.pool.release(place)
        self.set_status(204)


class WidgetConnection(ZMQChannelsWebsocketConnection):
    """Relays widget traffic between one websocket and one kernel."""

    def create_stream(self) -> None:
        # With no control or stdin socket, nothing can be sent to either.
        for channel in ("iopub", "shell"):
            stream = getattr(self.kernel_manager, f"connect_{channel}")(identity=self.session.bsession)
            stream.channel = channel
            self.channels[channel] = stream

    def handle_incoming_message(self, incoming_msg: Any) -> None:
        try:
            channel, parts = read_frame(incoming_msg)
        except ValueError:
            return
        if self.channels and may_reach_kernel(channel, parts):
            self.session.send_raw(self.channels[channel], parts)

    def handle_outgoing_message(self, stream: Any, outgoing_msg: list[Any]) -> None:
        parts: list[Any] = self.session.feed_identities(outgoing_msg)[1][1:]
        if may_reach_page(bytes(parts[0]), bytes(parts[3])):
            self._on_zmq_reply(stream, parts)  # type: ignore[no-untyped-call]


def read_frame(frame: str | bytes) -> tuple[str, list[bytes]]:
    """Split a websocket frame into its channel and parts."""
    # The frame opens with its number of parts, and Jupyter's reader would count up to any number.
    if not isinstance(frame, bytes) or not 6 <= int.from_bytes(frame[:8], "little") <= 64:
        raise ValueError("not a kernel message")
    channel, parts = deserialize_msg_from_ws_v1(frame)  # type: ignore[no-untyped-call]
    if sum(map(len, parts)) > len(frame):
        raise ValueError("the parts overlap")
    return channel, parts


class ChannelsHandler(VoilaKernelWebsocketHandler, _OwnedHandler):  # type: ignore[misc]
    # In seconds, for Tornado's own pings: they notice a page that vanished without closing its socket.
    ping_interval = ping_timeout = 15
    _place: Place | None = None

    async def get(self, kernel_id: str) -> None:
        if self.place(kernel_id).connections >= _SOCKETS_PER_KERNEL:
            raise HTTPError(429)
        if PROTOCOL not in self.request.headers.get("Sec-WebSocket-Protocol", ""):
            raise HTTPError(400)
        await cast(Awaitable[None], super().get(kernel_id))

    async def open(self, kernel_id: str) -> None:
        # Otherwise Nagle's algorithm holds each reply for 40 ms.
        self.set_nodelay(True)
        self.ws_connection.stream.max_write_buffer_size = _UNREAD_BYTES
        self._allowance = Allowance()
        self._place = self.place(kernel_id)
        self._place.connections += 1
        await self.connection.connect()

    def on_message(self, message: str | bytes) -> None:
        if self._allowance.spend(len(message)):
            super().on_message(message)
        else:
            self.close(_POLICY_VIOLATION, "too many messages")

    def write_message(self, message: Any, binary: bool = False) -> None:
        """A page that has gone is no error. One that asks without reading is cut off."""
        try:
            WebSocketHandler.write_message(self, message, binary).add_done_callback(
                lambda sent: sent.cancelled() or sent.exception()
            )
        except WebSocketClosedError:
            pass
        except StreamBufferFullError:
            self.ws_connection.stream.close()

    def on_close(self) -> None:
        if self._place:
            self._place.connections -= 1
            super().on_close()

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish()
