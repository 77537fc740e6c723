"""Each game's walk-through, as data, and what a teacher needs to write another."""
