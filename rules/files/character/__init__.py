"""The character file, and an NPC's stat block."""
