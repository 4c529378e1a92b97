"""Reads the SR5 books from Chummer's data files. Nothing of that data is shipped."""
