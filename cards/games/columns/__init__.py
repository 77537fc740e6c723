"""One machine for every game that is played in columns. Cisco is a recipe for it."""
