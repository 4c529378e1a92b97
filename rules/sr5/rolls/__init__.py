"""What a sheet can roll, and how the dice are read, in SR5."""
