"""Criss Cross: pairs from a grid that keeps closing up."""

from cards.games.criss_cross import notation, wording  # noqa: F401 (they register themselves)
