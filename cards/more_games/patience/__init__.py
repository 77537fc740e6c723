"""A reader's own game: `Patience`, and the parts that every such game shares."""

from cards.more_games.patience import notation, wording  # noqa: F401 (they register themselves)
