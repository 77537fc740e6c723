"""The data folder, and the files in it."""

from __future__ import annotations

import hashlib
import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from cards.core.files import write_whole


def data_folder() -> Path:
    if chosen := os.environ.get("CARDS_DATA_DIR"):
        return Path(chosen).expanduser()
    return platformdirs.user_data_path("patience-notebooks", False)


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


def read_object(path: Path) -> dict[str, Any]:
    """A file's JSON object. One that is missing or damaged counts as empty."""
    with suppress(OSError, ValueError, RecursionError):
        if isinstance(found := json.loads(path.read_bytes()), dict):
            return found
    return {}


def write(path: Path, text: str, when: float | None = None) -> None:
    """Raises OSError."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, text)
    if when:
        os.utime(path, (when, when))
