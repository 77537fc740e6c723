"""What every game shares: cards, moves, rules, states, text and saved games."""
