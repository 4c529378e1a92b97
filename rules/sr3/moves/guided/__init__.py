"""Guided tests: small moves that are declared as data."""
