"""Every write is an operation: one function, one transaction. `base.py` has the mechanism."""
