"""The values, protocols and machinery that any game system is built from. It names no system."""
