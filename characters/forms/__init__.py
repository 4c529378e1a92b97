"""Turns what a browser sends into the typed values that operations and presenters take."""
