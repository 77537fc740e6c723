"""Registers what the outer layers add to the core. `import cards` loads this if it is present."""

from __future__ import annotations

import re
from typing import Any
from urllib.parse import unquote

import cards.more_games.cousins  # noqa: F401 (it registers the cousins by name)
from cards.core.state import State, display_data
from cards.core.text.codes import DECODERS


@display_data.register(State)
def _picture(state: State) -> tuple[dict[str, Any], dict[str, Any]]:
    from cards.table.view.still import state_bundle  # slow to load

    return state_bundle(state)


# Mail scanners wrap a link in one of their own, and escape it with "%" or with "-".
DECODERS.append(lambda text: unquote(unquote(text)))
DECODERS.append(lambda text: unquote(re.sub("-(?=[0-9A-F]{2})", "%", text)))
