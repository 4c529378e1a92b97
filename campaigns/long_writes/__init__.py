"""Writes too long for one transaction. They work in short ones, on tables that have no member and so cannot be seen."""
