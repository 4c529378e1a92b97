"""Spells, complex forms, spirits and sprites."""
