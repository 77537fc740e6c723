"""Boards without widgets: where the cards lie, what a click means, and still pictures."""
