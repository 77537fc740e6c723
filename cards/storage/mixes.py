"""The mixes that a reader has named in the rules lab."""

from __future__ import annotations

import json
from typing import Any

from cards.storage.folder import data_folder, read_object, write

FILE = "mixes.json"


def kept_mixes() -> dict[str, dict[str, Any]]:
    """Each one's ingredients, by its title."""
    stored = read_object(data_folder() / FILE).get("mixes")
    return (
        {k: v for k, v in stored.items() if isinstance(v, dict)} if isinstance(stored, dict) else {}
    )


def keep_mix(title: str, ingredients: dict[str, Any]) -> None:
    """Raises OSError, or ValueError if the title is another mix's."""
    mixes = kept_mixes()
    if mixes.setdefault(title, ingredients) != ingredients:
        raise ValueError(f"another mix is called {title} already")
    write(data_folder() / FILE, json.dumps({"version": 1, "mixes": mixes}))
