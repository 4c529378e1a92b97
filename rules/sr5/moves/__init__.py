"""Only what SR5 does its own way in a move. The moves themselves are in `rules/sr5_sra/moves/`."""
