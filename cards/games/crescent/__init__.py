"""Crescent: sixteen piles around eight foundations."""

from cards.games.crescent import notation, wording  # noqa: F401 (they register themselves)
