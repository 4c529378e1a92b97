"""The house rules that a table can set in both SR5 and SRA."""
