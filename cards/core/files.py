"""Atomic file writes: a failure never leaves half a file."""

from __future__ import annotations

import errno
import os
import secrets
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

TEMPORARY_FILES = f".{'[0-9a-f]' * 16}.tmp"
ABANDONED_AFTER = 3600  # seconds
RETRY_DELAYS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds; less in all than a lock's timeout
Result = TypeVar("Result")


def retrying(change: Callable[..., Result], *paths: Path) -> Result:
    """Retry a rename or a deletion, which Windows refuses while a virus scanner has the file."""
    for pause in RETRY_DELAYS:
        with suppress(PermissionError):
            return change(*paths)
        time.sleep(pause)
    return change(*paths)


def write_atomically(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Write a temporary file and rename it, so that a failure leaves the old file intact."""
    target = Path(os.path.realpath(os.path.expanduser(path)))
    temporary = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        if is_read_only(target):  # a rename would replace it regardless
            raise OSError(errno.EACCES, "The file is read-only")
        with open(temporary, "xb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, temporary)
        retrying(os.replace, temporary, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        with suppress(OSError):  # a failure to clean up must not hide the original error
            temporary.unlink()
    for old in target.parent.glob(TEMPORARY_FILES):  # left by a writer that was killed
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - ABANDONED_AFTER:
                old.unlink()


def save(
    path: str | os.PathLike[str],
    text: str,
    kind: str,
    is_same_kind: Callable[[bytes], bool],
    replace: bool,
) -> None:
    """Write a file. Without `replace`, overwrite only an empty one or one of the same `kind`."""
    target = Path(os.path.expanduser(path))
    if not replace and target.is_file() and (old := target.read_bytes()) and not is_same_kind(old):
        why = f"It is not {kind}, so it stays. Choose another name, or give replace=True"
        raise FileExistsError(errno.EEXIST, why, os.fspath(path))
    write_atomically(path, text)


def is_read_only(path: Path) -> bool:
    return path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
