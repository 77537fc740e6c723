"""Writing a file whole or not at all."""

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

DRAFTS = f".{'[0-9a-f]' * 16}.tmp"
ABANDONED_AFTER = 3600  # seconds
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds; in all, well within a wait for the lock
Result = TypeVar("Result")


def retrying(change: Callable[..., Result], *paths: Path) -> Result:
    """Rename or delete. Windows refuses both while a virus scanner is reading the file."""
    for pause in PAUSES:
        with suppress(PermissionError):
            return change(*paths)
        time.sleep(pause)
    return change(*paths)


def write_whole(path: str | os.PathLike[str], text: str | bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the old file as it was."""
    target = Path(os.path.realpath(os.path.expanduser(path)))
    draft = target.parent / f".{secrets.token_hex(8)}.tmp"
    try:
        if is_read_only(target):  # a rename would not notice
            raise OSError(errno.EACCES, "The file is read-only")
        with open(draft, "xb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        retrying(os.replace, draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        with suppress(OSError):  # it is gone if all went well, and must not hide why if not
            draft.unlink()
    for old in target.parent.glob(DRAFTS):  # left by a writer that was killed
        with suppress(OSError):
            if old.stat().st_mtime < time.time() - ABANDONED_AFTER:
                old.unlink()


def save(
    path: str | os.PathLike[str],
    text: str,
    kind: str,
    is_one: Callable[[bytes], bool],
    replace: bool,
) -> None:
    """Over an empty file or one of this `kind`, as "a saved game"; with `replace`, over any."""
    target = Path(os.path.expanduser(path))
    if not replace and target.is_file() and (old := target.read_bytes()) and not is_one(old):
        why = f"It is not {kind}, so it stays. Choose another name, or give replace=True"
        raise FileExistsError(errno.EEXIST, why, os.fspath(path))
    write_whole(path, text)


def is_read_only(path: Path) -> bool:
    return path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK))
