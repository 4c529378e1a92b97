"""The Rolling and Fighting protocols, and what play stores: turns, cards and their history."""
