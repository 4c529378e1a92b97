"""The house rules that a table can set in SR3."""
