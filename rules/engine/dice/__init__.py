"""A test from its pool to its result, whatever the system."""
