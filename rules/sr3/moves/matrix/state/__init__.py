"""What play state holds of a host, its security sheaf, and a decker's link to it."""
