"""The moves of SR5 and SRA. Declare a new one in `procedures.py`, and list it in `sheet_moves.py`."""
