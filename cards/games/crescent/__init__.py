"""Crescent: sixteen piles around eight foundations."""
