"""What one viewer may see of the log: its events, and their rolls and cards."""
