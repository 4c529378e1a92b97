"""Reads what a roll, a card or a fight needs. `operations/play/` writes what comes of it."""
