"""SRA's attributes, skills, metatypes, archetypes, NPCs and reference, and SR5's entries put in its terms."""
