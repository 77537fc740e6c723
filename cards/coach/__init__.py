"""The coach: solver, hints, players and measured odds. Nothing here draws."""
