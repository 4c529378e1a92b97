"""Plain values that know nothing of the game: words, errors, limits, inputs, and totals with their terms."""
