"""A page's side of the conversation with the server, without a browser."""

import http.cookiejar
import json
import re
import time
import urllib.error
import urllib.request
import uuid
from collections.abc import Callable

import websocket
from jupyter_server.services.kernels.connection.base import deserialize_msg_from_ws_v1, serialize_msg_to_ws_v1

from tests.support.server import PATIENCE_SECONDS

_CONFIG = re.compile(r'id="jupyter-config-data"[^>]*>(.*?)</script>', re.DOTALL)
_MODEL_ID = re.compile(r'"model_id": "(\w+)"')


class Visitor:
    """One browser, with its own cookies, and one lesson open at a time."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.cookies = http.cookiejar.CookieJar()
        self.heard: list[dict] = []
        self.socket: websocket.WebSocket | None = None
        self.kernel_id = ""
        self._session = uuid.uuid4().hex
        self._opener = urllib.request.build_opener(
            urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor(self.cookies)
        )

    def __enter__(self) -> "Visitor":
        return self

    def __exit__(self, *_: object) -> None:
        self.leave()

    def fetch(
        self, path: str, method: str = "GET", data: bytes | None = None, **headers: str
    ) -> tuple[int, bytes]:
        request = urllib.request.Request(self.url + path.lstrip("/"), data, headers, method=method)
        try:
            with self._opener.open(request, timeout=PATIENCE_SECONDS) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as error:
            with error:
                return error.status, error.read()

    def load(self, lesson: str) -> "Visitor":
        """Fetch a lesson's page, which gives this visitor a kernel."""
        status, body = self.fetch(f"voila/render/{lesson}.ipynb")
        self.html = body.decode()
        config = _CONFIG.search(self.html)
        assert config, f"status {status}: {self.html[-1500:]}"
        self.config = json.loads(config[1])
        self.kernel_id = self.config["kernelId"]
        self.widgets = _MODEL_ID.findall(self.html)
        return self

    def connect(self, **options: object) -> "Visitor":
        """Join the kernel, or join it again."""
        self.socket = websocket.create_connection(
            f"ws{self.url[4:]}api/kernels/{self.kernel_id}/channels?session_id={self._session}",
            subprotocols=["v1.kernel.websocket.jupyter.org"],
            cookie="; ".join(f"{cookie.name}={cookie.value}" for cookie in self.cookies),
            timeout=PATIENCE_SECONDS,
            http_no_proxy=["*"],
            skip_utf8_validation=True,
            **options,
        )
        self.drain()
        return self

    def frame(self, kind: str, content: dict, channel: str = "shell", **header: str) -> tuple[str, bytes]:
        """A Jupyter message's id, and the message as it travels."""
        name = uuid.uuid4().hex
        header = {"msg_id": name, "msg_type": kind, "session": self._session, "version": "5.3", **header}
        parts = [header, {}, {"version": "1.0.0"}, content]
        return name, serialize_msg_to_ws_v1([json.dumps(part).encode() for part in parts], channel)

    def send(self, kind: str, content: dict, channel: str = "shell", **header: str) -> str:
        name, frame = self.frame(kind, content, channel, **header)
        self.socket.send_binary(frame)
        return name

    def receive(self, wanted: Callable[[dict], bool]) -> dict:
        """Read messages into `heard` until the wanted one comes."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            assert time.monotonic() < deadline, "The kernel did not answer."
            opcode, frame = self.socket.recv_data(control_frame=True)
            if opcode == websocket.ABNF.OPCODE_CLOSE:
                raise ConnectionError("The server closed the websocket.")
            if opcode != websocket.ABNF.OPCODE_BINARY:
                continue
            header, parent, _, content = map(json.loads, deserialize_msg_from_ws_v1(frame)[1][:4])
            self.heard.append(
                {"type": header["msg_type"], "parent": parent.get("msg_id"), "content": content}
            )
            if wanted(self.heard[-1]):
                return self.heard[-1]

    def drain(self) -> None:
        """Wait until the kernel has dealt with everything sent so far."""
        name = self.send("comm_info_request", {})
        self.receive(
            lambda heard: (heard["parent"], heard["content"].get("execution_state")) == (name, "idle")
        )

    def widget_states(self) -> dict:
        """Every widget's synced traits, which a page asks for first."""
        self.send("comm_open", {"comm_id": "control", "target_name": "jupyter.widget.control", "data": {}})
        name = self.send("comm_msg", {"comm_id": "control", "data": {"method": "request_states"}})
        reply = self.receive(lambda heard: (heard["type"], heard["parent"]) == ("comm_msg", name))
        return reply["content"]["data"]["states"]

    def tell_widget(self, data: dict) -> str:
        return self.send("comm_msg", {"comm_id": self.widgets[0], "data": data})

    def ask(self, **request: object) -> dict:
        """Send a request to the page's first widget, as its JavaScript does, and return the reply."""
        name = self.tell_widget({"method": "custom", "content": {"id": uuid.uuid4().hex, **request}})
        reply = self.receive(lambda heard: (heard["type"], heard["parent"]) == ("comm_msg", name))
        return reply["content"]["data"]["content"]

    def drop(self) -> None:
        """Lose the connection without a word."""
        if self.socket:
            self.socket.shutdown()
            self.socket = None

    def leave(self) -> None:
        """Close the tab."""
        self.drop()
        if self.kernel_id:
            token = next((cookie.value for cookie in self.cookies if cookie.name == "_xsrf"), "")
            self.fetch(f"voila/api/shutdown/{self.kernel_id}", "POST", f"_xsrf={token}".encode())
            self.kernel_id = ""
