"""A decker's operations on a host."""
