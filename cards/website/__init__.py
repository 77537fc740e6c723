"""Builds the browser edition, for `cards site`. In an installed copy this package is cards.web."""
