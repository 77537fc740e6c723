"""The stored puzzles, and how each game words them."""
