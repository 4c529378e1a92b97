"""The kinds of character in SR5 and SRA. Each module works out one kind's sheet, and `sheets.py` lists them."""
