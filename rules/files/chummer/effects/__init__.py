"""Turns a save's improvements into effects, or into words."""
