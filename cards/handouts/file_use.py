"""Notes which files a notebook reads from its own folder. This runs in its kernel."""

from __future__ import annotations

import os
import site
import sys
from pathlib import Path
from typing import Any

from cards import environment

_FOLDER = Path.cwd()
_LIBRARIES = (
    sys.prefix,
    sys.base_prefix,
    site.getusersitepackages(),
    environment.PACKAGE,
    environment.SEEDS,
)
_read, _written = set[str](), set[str]()


def watch() -> None:
    sys.addaudithook(_note)


def _note(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and not isinstance(arguments[0], int):
        files = _written if arguments[2] & (os.O_TRUNC | os.O_EXCL | os.O_APPEND) else _read
        files.add(os.path.join(os.getcwd(), os.fsdecode(arguments[0])))
    elif event == "os.rename":
        _written.add(os.path.join(os.getcwd(), os.fsdecode(arguments[1])))


def used() -> tuple[list[str], list[str]]:
    """The files that were read, modules among them, and those that were written."""
    modules = [vars(module).get("__file__") for module in [*sys.modules.values()] if module]
    return _own({*_read, *filter(None, modules)}), _own({*_written})


def _own(paths: set[str]) -> list[str]:
    return [
        Path(os.path.relpath(path, _FOLDER)).as_posix()
        for path in map(Path, paths)
        if path.is_relative_to(_FOLDER) and "__pycache__" not in path.parts and path.is_file()
        if not any(path.is_relative_to(str(library)) for library in _LIBRARIES)
    ]
