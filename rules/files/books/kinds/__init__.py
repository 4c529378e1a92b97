"""One reader for each kind of record: its figures, as the fields of an entry."""
