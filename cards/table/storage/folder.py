"""The data folder, and the files in it."""

from __future__ import annotations

import errno
import hashlib
import json
import os
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin

import platformdirs

from cards.core.files import retrying, write_atomically
from cards.core.words import listing

LONGEST_WAIT = 5  # seconds to wait for the lock; another kernel holds it for milliseconds


def data_folder() -> Path:
    if chosen := os.environ.get("CARDS_DATA_DIR"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("patience-notebooks", False)


def locked() -> AbstractContextManager[object]:
    """Hold this from reading a file to writing it, since every kernel shares the folder."""
    return _lock(data_folder())


@cache
def _lock(folder: Path) -> AbstractContextManager[object]:
    """The lock for a data folder.

    Some file servers refuse flock, and filelock does not fall back by itself in that case.
    """
    from filelock import FileLock, SoftFileLock  # slow to import, and reading needs no lock

    try:
        with FileLock(folder / ".lock", 0):
            pass
    except OSError as error:  # any other fault will show when the lock is used
        if error.errno in (errno.ENOLCK, errno.ENOTSUP):
            return SoftFileLock(folder / ".soft-lock", LONGEST_WAIT)
    return FileLock(folder / ".lock", LONGEST_WAIT)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def explain(error: Exception) -> str:
    """Why something could not be written to the data folder, in plain words."""
    folder = data_folder()
    if blocker := next((path for path in (folder, *folder.parents) if os.path.isfile(path)), None):
        return f"{blocker} is a file, where a folder is needed"
    if isinstance(error, TimeoutError):
        return f"another program has locked {folder}"
    cause = getattr(error, "strerror", None)
    return f"{folder} cannot be written ({cause})" if cause else str(error)


def newest_first(paths: Iterable[Path]) -> list[Path]:
    dated = []
    with suppress(OSError):
        for path in paths:
            with suppress(OSError):  # another kernel may have deleted it
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def write(path: Path, text: str | bytes, when: float | None = None) -> None:
    """Write a file atomically, or raise OSError.

    The modification time is set explicitly, since a file system's own may be too coarse to order
    games by.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, text)
    os.utime(path, (when or time.time(),) * 2)


VERSION = 1
ASIDE = ".damaged"
_untold: list[Path] = []


class Store:
    """One JSON file in the data folder.

    `shape` gives the type of each key that it must have. A file that does not match is renamed to
    end in ".damaged", and is then treated as missing.
    """

    def __init__(self, path: Path, **shape: type) -> None:
        self.path, self._shape = path, shape

    def read(self) -> dict[str, Any]:
        """What is there; or, if nothing can be read, the same keys with empty values."""
        with suppress(OSError):
            return self.load() or self._empty()
        return self._empty()

    @contextmanager
    def changing(self) -> Iterator[dict[str, Any]]:
        """Change the record in a `with` block, while other kernels wait. Raises OSError."""
        with locked():
            record = self.load() or self._empty()
            yield record
            write(self.path, json.dumps(record | {"version": VERSION}))

    def load(self) -> dict[str, Any] | None:
        """None if the file is missing, or was damaged and has been set aside. Raises OSError."""
        with suppress(FileNotFoundError):
            if (record := self._parse()) is not None:
                return record
            with locked():  # another kernel may have dealt with it meanwhile
                if (record := self._parse()) is not None:
                    return record
                aside = f"{self.path.name}.{secrets.token_hex(2)}{ASIDE}"
                _untold.append(retrying(Path.rename, self.path, self.path.with_name(aside)))
        return None

    def _parse(self) -> dict[str, Any] | None:
        try:
            record = json.loads(self.path.read_bytes())
        except (ValueError, RecursionError):
            return None
        if not isinstance(record, dict) or not isinstance(record.get("version"), int):
            return None
        if record["version"] > VERSION:
            raise OSError(f"{self.path} is from a newer release")
        is_whole = all(_is_a(record.get(key), kind) for key, kind in self._shape.items())
        return record if is_whole else None

    def _empty(self) -> dict[str, Any]:
        return {key: kind() for key, kind in self._shape.items()}


def _is_a(value: Any, kind: Any) -> bool:
    if get_origin(kind) is list:
        return isinstance(value, list) and all(isinstance(item, get_args(kind)) for item in value)
    return isinstance(value, kind)


def set_aside() -> list[Path]:
    """Every damaged file in the data folder."""
    return sorted(data_folder().rglob(f"*{ASIDE}"))


def damage_news() -> str:
    """A sentence naming the files set aside since the last call; empty if there are none."""
    paths, _untold[:] = _untold[:], []
    return f"Set aside, unchanged: {listing(paths[:3])}." if paths else ""
