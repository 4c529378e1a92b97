"""SR3's Matrix, printed and simplified: hosts, system tests and cybercombat."""
