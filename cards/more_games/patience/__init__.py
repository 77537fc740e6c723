"""A game of your own: the `Patience` base class, its declarations, its wording and its notation."""

from cards.more_games.patience import text  # noqa: F401 (it registers itself)
