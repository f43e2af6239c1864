"""Writing files into a folder that somebody also edits."""

import hashlib
import json
from collections.abc import Callable, Mapping
from pathlib import Path


def write_unless_edited(
    folder: Path,
    files: Mapping[str, bytes],
    manifest: str,
    removable: Callable[[str], bool] = lambda name: False,
) -> list[str]:
    """Write the files, and return the names of those left alone because they had been edited.

    The file `manifest` remembers what was written, so a later call can refresh what nobody touched. It also
    removes an untouched file that is no longer among `files`, if that is `removable`.
    """
    folder.mkdir(parents=True, exist_ok=True)
    written, kept = _read_manifest(folder / manifest), []
    try:
        for name, content in files.items():
            target = folder / name
            found = _digest_of(target)
            if found == _digest(content):
                continue
            if found not in (None, written.get(name)):
                kept.append(name)
                continue
            _replace(target, content)
            written[name] = _digest(content)
        for name in [name for name in written if name not in files and removable(name)]:
            if _is_inside(folder, name) and _digest_of(folder / name) == written[name]:
                (folder / name).unlink()
                del written[name]
    finally:
        _replace(folder / manifest, json.dumps({"format": 1, "files": written}, indent=1).encode())
    return kept


def _replace(target: Path, content: bytes) -> None:
    """All or nothing, since half a file would pass for an edited one ever after."""
    target.parent.mkdir(parents=True, exist_ok=True)
    unfinished = target.with_name(f".{target.name}.part")
    try:
        unfinished.write_bytes(content)
        if content.startswith(b"#!"):
            unfinished.chmod(0o755)
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _digest_of(file: Path) -> str | None:
    """None if nothing is there. A link or a folder is never one of ours."""
    if file.is_symlink() or file.is_dir():
        return "not a plain file"
    return _digest(file.read_bytes()) if file.exists() else None


def _is_inside(folder: Path, name: str) -> bool:
    try:
        return (folder / name).resolve(strict=True).is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):
        return False


def _read_manifest(file: Path) -> dict[str, str]:
    """Empty if missing or damaged, which only means that every file that differs is kept."""
    try:
        manifest = json.loads(file.read_bytes())
        files = manifest["files"] if manifest["format"] == 1 else {}
        return {name: digest for name, digest in files.items() if len(bytes.fromhex(digest)) == 32}
    except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return {}
