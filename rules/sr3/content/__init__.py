"""The data of SR3: definitions and catalogue entries, with the code that loads them."""
