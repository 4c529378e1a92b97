"""The roll options that SR5 and SRA share."""
