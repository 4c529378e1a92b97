"""What SR5 and SRA share: the catalogue, gear rules, monitors, prices and moves."""
