"""Builds the browser edition, for `cards site`."""
