"""Tags and filters that format finished values for templates."""
