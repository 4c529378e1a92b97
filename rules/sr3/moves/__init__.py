"""SR3's moves. Declare a new one in `procedures.py`, and list it in `sheet_moves.py`."""
