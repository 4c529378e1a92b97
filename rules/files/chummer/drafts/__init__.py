"""An unfinished save as a draft. Our own rules price it, from its choices and the prices that it gives its things."""
