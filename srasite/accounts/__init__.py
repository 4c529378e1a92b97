"""Users: signing up, logging in, and downloading or closing an account."""
