"""A character's choices (`Build`) and the numbers worked out from them (`Sheet`)."""
