"""Cisco's cousins, and recipes: what each adds to Cisco's rules."""

from cards.more_games.cousins import text  # noqa: F401 (it registers itself)
