"""Runners and campaigns on their way in and out: files, Chummer saves, and conversion."""
