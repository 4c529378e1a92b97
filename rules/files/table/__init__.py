"""The file of a table's house rules and content."""
