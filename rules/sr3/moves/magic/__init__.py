"""Spells, drain and spell defence."""
