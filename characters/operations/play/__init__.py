"""Writes made in play: rolls, cards, damage and points."""
