"""What a table plays with, as data: entries, skills, metatypes and house rules."""
