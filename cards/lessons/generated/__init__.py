"""The walk-through and the puzzles of a reader's `Patience`, made from its rules alone."""
