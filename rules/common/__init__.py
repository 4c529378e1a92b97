"""Rules that every system shares, told apart by an `Edition`."""
