"""Opening the book: the `cards` command, a reader's copy, and the server's part in waking it."""
