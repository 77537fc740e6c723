"""The data folder, and the files in it."""

from __future__ import annotations

import errno
import hashlib
import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock, SoftFileLock

from cards.core.files import write_whole

LONGEST_WAIT = 5  # seconds to wait for another kernel, which needs a few milliseconds


def data_folder() -> Path:
    if chosen := os.environ.get("CARDS_DATA_DIR"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("patience-notebooks", False)


def locked() -> BaseFileLock:
    """Hold this from reading a file to writing it, since every kernel shares the folder."""
    return _lock(data_folder())


@cache
def _lock(folder: Path) -> BaseFileLock:
    """filelock copes where there is no flock at all, but not with a file server that refuses it."""
    try:
        with FileLock(folder / ".lock", 0):
            pass
    except OSError as error:  # any other fault will show when the lock is used
        if error.errno in (errno.ENOLCK, errno.ENOTSUP):
            return SoftFileLock(folder / ".soft-lock", LONGEST_WAIT)
    return FileLock(folder / ".lock", LONGEST_WAIT)


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:12]


def folder_for(kind: str, name: str) -> Path:
    plain = re.fullmatch("[a-z-]+", name)  # a reader's own title could be anything
    return data_folder() / kind / (name if plain else digest(name))


def newest_first(paths: Iterable[Path]) -> list[Path]:
    dated = []
    with suppress(OSError):
        for path in paths:
            with suppress(OSError):  # another kernel may have deleted it
                dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def write(path: Path, text: str | bytes, when: float | None = None) -> None:
    """Raises OSError. The date is set by hand, since a file system's own may be too coarse."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, text)
    os.utime(path, (when or time.time(),) * 2)
