"""Backups that suit either database: `writing` makes one, `restoring` loads one, and `archive` is the file."""
