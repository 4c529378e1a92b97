"""What effects, ways and traditions do to magic and Resonance, in both systems."""
