"""The commands that a host runs, one in each module."""
