"""The catalogue of entries that SR5 and SRA share, written in SR5's terms."""
