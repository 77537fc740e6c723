"""Walk-throughs, exercises and puzzles: the book's own, and the parts for writing others."""
