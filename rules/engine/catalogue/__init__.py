"""Checking content against a system, and keeping owned copies in step with it."""
