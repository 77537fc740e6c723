"""Positions, moves and whole games as text: the notation, saved games and codes."""
