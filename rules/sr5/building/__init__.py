"""Creation and advancement in SR5: choices, prices and findings."""
