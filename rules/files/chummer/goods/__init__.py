"""Turns what a save owns into possessions."""
