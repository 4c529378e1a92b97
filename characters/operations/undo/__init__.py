"""Undo is a new event that reverses an old one. `dispatch.py` finds the handler for the old one's kind."""
