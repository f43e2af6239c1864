"""The pages that need no kernel, and what every route shares."""

import gzip
import re
import secrets
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from tornado.web import HTTPError, RequestHandler

from cardwidgets.catalogue import read_catalogue
from cardwidgets.hosting import front_end, pages
from cardwidgets.hosting.extension import Extension
from cardwidgets.hosting.network import is_loopback
from cardwidgets.hosting.pool import KernelPool
from cardwidgets.hosting.wording import known_language

VISITOR_COOKIE = "cardwidgets-visitor"

# Jupyter's front end needs inline script and eval. What matters here is that no other host is listed.
_POLICY = (
    "default-src 'self' blob: data: 'unsafe-inline' 'unsafe-eval'; connect-src 'self' blob: data: ws://{host}"
)

# Not from the system, since Windows' registry may call a script text/plain.
_ASSET_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


@dataclass(frozen=True)
class Site:
    """What the handlers of one server share."""

    folder: Path
    pool: KernelPool
    page_config: dict[str, Any]
    extension: Extension | None
    loopback_only: bool

    @property
    def page_html(self) -> str:
        return self.extension.page_html if self.extension else ""


class Handler(RequestHandler):
    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    @cached_property
    def visitor(self) -> str:
        """A random name for this browser, which ties it to its kernels."""
        name = self.get_cookie(VISITOR_COOKIE, "")
        return name if re.fullmatch("[0-9a-f]{32}", name) else secrets.token_hex(16)

    @cached_property
    def language(self) -> str:
        return known_language(self.get_query_argument("lang", ""))

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Content-Security-Policy", _POLICY.format(host=self.request.host))

    def prepare(self) -> Any:
        # A page elsewhere could otherwise reach a private server by pointing its own name at loopback.
        if self.site.loopback_only and not is_loopback(self.request.host_name):
            raise HTTPError(403)

    def remember_visitor(self) -> None:
        self.set_cookie(VISITOR_COOKIE, self.visitor, httponly=True, samesite="Lax")

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        language = "en" if status_code == 400 else self.language
        self.finish(pages.render_notice("missing" if status_code == 404 else "failed", language))


class MissingHandler(Handler):
    def prepare(self) -> None:
        raise HTTPError(404)


class IndexHandler(Handler):
    def get(self) -> None:
        self.remember_visitor()
        self.set_header("Cache-Control", "no-cache")
        entries = read_catalogue(self.site.folder)
        self.finish(pages.render_index(entries, language=self.language, end=self.site.page_html))


class RoomHandler(Handler):
    """Tells a page that is waiting to get in whether to try again."""

    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.finish({"room": self.site.pool.has_room(self.visitor)})


class AssetHandler(Handler):
    """Scripts, styles and fonts. Each is compressed once, since a class asks for it thirty times."""

    def initialize(self, roots: list[str], versioned: bool) -> None:
        self._roots = roots
        self._versioned = versioned

    def get(self, path: str) -> None:
        if not re.fullmatch(r"([\w@-][\w@.-]*/)*[\w-][\w.-]*", path, re.ASCII) or len(path) > 200:
            raise HTTPError(404)
        file = next((found for root in self._roots if (found := Path(root, path)).is_file()), None)
        if file is None or file.suffix not in _ASSET_TYPES:
            raise HTTPError(404)
        self.set_header("Content-Type", _ASSET_TYPES[file.suffix])
        self.set_header("Cache-Control", "max-age=31536000, immutable" if self._versioned else "no-cache")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(_compressed(file, file.stat().st_mtime_ns))
        else:
            self.finish(front_end.read_with_chunks(file))


@lru_cache(maxsize=512)
def _compressed(file: Path, _modified: int) -> bytes:
    return gzip.compress(front_end.read_with_chunks(file), compresslevel=6, mtime=0)
