"""What SRA borrows from SR5: the catalogue, gear rules, monitors and prices. Both systems build on it."""
