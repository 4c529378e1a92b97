"""Turns a record's bonuses into effects."""
