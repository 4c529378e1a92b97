"""From a file's bytes to JSON and back, within the size limits."""
