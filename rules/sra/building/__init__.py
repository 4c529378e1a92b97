"""Creation and advancement in SRA: choices, prices and findings."""
