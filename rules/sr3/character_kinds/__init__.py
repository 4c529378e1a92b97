"""The kinds of character in SR3. Each module works out one kind's sheet, and `sheets.py` lists them."""
