"""Writes to a campaign. Each is one function and one transaction, as in `characters/operations/`."""
