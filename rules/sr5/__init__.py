"""Shadowrun, fifth edition: the core book with its errata."""
