"""Creation and advancement in SR3: choices, prices and findings."""
