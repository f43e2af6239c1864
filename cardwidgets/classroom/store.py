"""The class file: one SQLite database in WAL mode. A write is in the file by the time that it returns."""

import json
import secrets
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from cardengine import CardError
from cardengine.rng import MAX_SEED
from cardwidgets.activities import read_bool, read_dict, read_int, read_list, read_str
from cardwidgets.classroom.entries import Entry

SCHEMA_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"CWcb")
_SCHEMA = f"""
BEGIN;
CREATE TABLE classes (id TEXT PRIMARY KEY, started TEXT NOT NULL, settings TEXT NOT NULL);
CREATE TABLE entries (class TEXT NOT NULL, id TEXT NOT NULL, data TEXT NOT NULL, UNIQUE (class, id));
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {SCHEMA_VERSION};
COMMIT;
"""


class StoreError(CardError):
    """The file is at fault, and not a request."""


@dataclass(frozen=True)
class Settings:
    """What the teacher has decided. An order's `id` lets a page follow it exactly once."""

    paused: bool = False
    sent: dict[str, Any] | None = None
    deal: dict[str, Any] | None = None
    opened: dict[str, list[str]] = field(default_factory=dict)
    revealed: list[str] = field(default_factory=list)

    @classmethod
    def from_data(cls, data: Any) -> "Settings":
        sent, deal = (read_dict(data, name, default=None) for name in ("sent", "deal"))
        opened = read_dict(data, "opened")
        if sent is not None:
            sent = {name: read_str(sent, name) for name in ("id", "lesson", "page", "step")}
        if deal is not None:
            seed = read_int(deal, "seed", 0, MAX_SEED)
            deal = {"id": read_str(deal, "id"), "seed": seed, "same": read_bool(deal, "same")}
        steps = {lesson: list(map(str, read_list(opened, lesson))) for lesson in opened}
        return cls(read_bool(data, "paused"), sent, deal, steps, list(map(str, read_list(data, "revealed"))))


def usual_file() -> Path:
    return user_data_path("cardwidgets", appauthor=False) / "class.sqlite"


class Store:
    """Holds the file locked, so a second server cannot use it or delete it."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self._open()

    def classes(self) -> dict[str, str]:
        """When each class started, oldest first."""
        with self._guarded():
            return dict(self._db.execute("SELECT id, CAST(started AS TEXT) FROM classes ORDER BY rowid"))

    def add_class(self) -> str:
        name, started = secrets.token_hex(8), datetime.now().strftime("%Y-%m-%d %H:%M")
        with self._guarded():
            self._db.execute(
                "INSERT INTO classes VALUES (?, ?, ?)", (name, started, json.dumps(vars(Settings())))
            )
        return name

    def read(self, class_id: str) -> tuple[Settings, dict[str, Entry]]:
        with self._guarded():
            (settings,) = self._db.execute(
                "SELECT settings FROM classes WHERE id = ?", (class_id,)
            ).fetchone()
            rows = self._db.execute("SELECT data FROM entries WHERE class = ? ORDER BY rowid", (class_id,))
            texts = [data for (data,) in rows]
        try:
            entries = [Entry.from_data(json.loads(text)) for text in texts]
            return Settings.from_data(json.loads(settings)), {entry.id: entry for entry in entries}
        except (ValueError, TypeError):
            raise self._refusal("is damaged") from None

    def put_settings(self, class_id: str, settings: Settings) -> None:
        with self._guarded():
            self._db.execute(
                "UPDATE classes SET settings = ? WHERE id = ?", (json.dumps(vars(settings)), class_id)
            )

    def put(self, class_id: str, entries: Iterable[Entry]) -> None:
        """All of them, or none."""
        with self._guarded():
            self._db.executemany(
                "INSERT INTO entries VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data",
                [(class_id, entry.id, json.dumps(vars(entry))) for entry in entries],
            )

    def wipe(self) -> None:
        """Delete the file, and carry on in a new one."""
        try:
            self.delete()
        finally:
            self._open()

    def delete(self) -> None:
        self.close()
        with self._file_errors():
            for ending in ("-wal", "-shm", ""):
                Path(f"{self.file}{ending}").unlink(missing_ok=True)

    def close(self) -> None:
        self._db.close()

    def _open(self) -> None:
        with self._file_errors():
            self.file.parent.mkdir(parents=True, exist_ok=True)
            if not self.file.exists():
                self.file.touch(mode=0o600)
            self._db = sqlite3.connect(self.file, timeout=0.5)
        try:
            with self._file_errors():
                self._prepare()
        except CardError:
            self.close()
            raise

    def _prepare(self) -> None:
        """Nothing is written until the file is known to be a sound class file, or empty."""
        self._pragma("locking_mode = EXCLUSIVE")
        is_empty = not self._db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if not is_empty and self._pragma("application_id") != _APPLICATION_ID:
            raise self._refusal("is not a class file")
        if self._pragma("user_version") > SCHEMA_VERSION:
            raise self._refusal("was made by a newer version of cardwidgets")
        if self._pragma("integrity_check") != "ok":
            raise self._refusal("is damaged")
        self._pragma("journal_mode = WAL")
        # A commit reaches the operating system at once, so it outlives this process. Waiting for the disk
        # as well would hold up every learner's clicks.
        self._pragma("synchronous = NORMAL")
        self._pragma("secure_delete = ON")
        self._db.executescript(_SCHEMA if is_empty else "BEGIN EXCLUSIVE; COMMIT;")

    def _pragma(self, text: str) -> Any:
        row = self._db.execute(f"PRAGMA {text}").fetchone()
        return row and row[0]

    def _refusal(self, why: str) -> StoreError:
        return StoreError(
            f"{self.file} {why}, and was left as it is. Move it, or name another with --class-file."
        )

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        with self._file_errors(), self._db:
            yield

    @contextmanager
    def _file_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, UnicodeError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith("SQLITE_BUSY"):
                raise StoreError(
                    f"{self.file} is in use by another class board. Stop that one, or use --class-file."
                ) from None
            if name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY", "SQLITE_CANTOPEN")):
                raise StoreError(f"The class file cannot be written: {error}.") from None
            raise self._refusal("is damaged or is not a class file") from None
        except OSError as error:
            raise StoreError(f"{self.file} cannot be used: {error.strerror}.") from None
