"""A reader's own game: `Patience`, and the parts that every such game shares."""
