"""SR5's attributes, skills, metatypes, archetypes, NPCs and reference. Its entries are in `rules/sr5_sra/`."""
