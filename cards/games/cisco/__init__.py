"""Cisco: one family's game for two packs."""

from cards.games.cisco import notation, wording  # noqa: F401 (they register themselves)
