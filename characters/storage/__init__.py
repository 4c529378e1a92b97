"""Between the database and the rules engine's frozen values."""
