"""Writes to what a table plays under: house rules and its own content."""
