"""Works out what a change to a character would cost and do. `operations/building/` writes it."""
