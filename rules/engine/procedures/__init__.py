"""What a move's procedure is written with, and the replay that runs it on a card."""
