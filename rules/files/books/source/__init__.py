"""Chummer's files and their records, before any becomes ours."""
