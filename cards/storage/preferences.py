"""How the reader likes every board to look."""

from __future__ import annotations

import json
from contextlib import suppress

from cards.storage.folder import data_folder, read_object, write

DEFAULTS = {"animate": True, "four_colour": False}
FILE = "preferences.json"


def preferences() -> dict[str, bool]:
    stored = read_object(data_folder() / FILE)
    return {name: bool(stored.get(name, usual)) for name, usual in DEFAULTS.items()}


def prefer(name: str, value: bool) -> None:
    path = data_folder() / FILE
    with suppress(OSError):
        write(path, json.dumps(read_object(path) | {"version": 1, name: value}))
