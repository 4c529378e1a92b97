"""Writes to a character as a whole: creating, moving, describing and sharing it."""
