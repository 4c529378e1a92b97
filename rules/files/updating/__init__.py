"""Brings a stored runner up to a newer Chummer save, or to books that its table has gained."""
