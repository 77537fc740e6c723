"""The reader's settings: how boards look and play, and the mixes named in the rules lab."""

from __future__ import annotations

from contextlib import suppress
from typing import Any, NamedTuple

from cards.table.storage.folder import Store, data_folder


class Preference(NamedTuple):
    label: str
    default: bool = False


# Each is stored, has a box in Options, reaches every open board's `appearance`, and can be
# overridden for one table by an option of `cards.play`.
PREFERENCES = {
    "one_tap": Preference("One tap plays a card"),
    "send_safe": Preference("Send safe cards up"),
    "animate": Preference("Slide the cards", default=True),
    "four_colour": Preference("Four-colour pack"),
    "large_indices": Preference("Large indices"),
    "left_handed": Preference("Left-handed layout"),
}


def preferences() -> dict[str, bool]:
    stored = _store().read()
    return {name: bool(stored.get(name, each.default)) for name, each in PREFERENCES.items()}


def prefer(name: str, value: bool) -> None:
    with suppress(OSError), _store().changing() as record:
        record[name] = value


def _store() -> Store:
    return Store(data_folder() / "preferences.json")


def kept_mixes() -> dict[str, dict[str, Any]]:
    """Each named mix's ingredients, by its title."""
    return {title: mix for title, mix in _mixes().read()["mixes"].items() if isinstance(mix, dict)}


def keep_mix(title: str, ingredients: dict[str, Any]) -> None:
    """Raises OSError, or ValueError if the title is another mix's."""
    with _mixes().changing() as record:
        if record["mixes"].setdefault(title, ingredients) != ingredients:
            raise ValueError(f"another mix is called {title} already")


def _mixes() -> Store:
    return Store(data_folder() / "mixes.json", mixes=dict)
