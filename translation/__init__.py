"""Finds the text that needs translating, and keeps the catalogues in step with it. Run `scripts/translations`."""
