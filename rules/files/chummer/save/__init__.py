"""Opens a save and reads its raw values."""
