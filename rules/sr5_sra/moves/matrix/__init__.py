"""Hacking, marks and Overwatch."""
