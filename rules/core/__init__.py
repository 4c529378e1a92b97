"""What every game system shares. Pure: no ORM, request, settings, clock or global random state."""
