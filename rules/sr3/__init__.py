"""Shadowrun, third edition, with a long list of house rules."""
