"""Cisco's cousins, and recipes: what each adds to Cisco's rules."""

from cards.more_games.cousins import notation, wording  # noqa: F401 (they register themselves)
