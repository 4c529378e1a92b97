"""Fights, magic and the Matrix, as SR5 plays them and SRA borrows them. `style.py` has what differs."""
