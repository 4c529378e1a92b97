"""The commands that need only the rules, and no database."""
