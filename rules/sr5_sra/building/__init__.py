"""Creation and advancement in both SR5 and SRA: choices, prices and findings."""
