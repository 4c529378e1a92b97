"""All that is magical or Resonant."""

from rules.files.books.kinds.magic import creatures, mentors, powers, spells, traditions
from rules.files.books.reading import Section

SECTIONS = (
    Section("spells/spells", "", spells.read_spell),
    Section("complexforms/complexforms", "complex-form", spells.read_form),
    Section("powers/powers", "power", powers.read_power),
    Section("powers/enhancements", "power", powers.read_enhancement),
    Section("metamagic/metamagics", "metamagic", powers.read_metamagic),
    Section("metamagic/arts", "art", powers.read_art),
    Section("echoes/echoes", "echo", powers.read_echo),
    Section("critterpowers/powers", "critter-power", powers.read_critter_power),
    Section("mentors/mentors", "mentor", mentors.read_mentor, reads_bonuses=True),
    Section("paragons/mentors", "mentor", mentors.read_paragon, reads_bonuses=True),
    Section("traditions/traditions", "tradition", traditions.read_tradition),
    Section("streams/traditions", "tradition", traditions.read_stream),
    Section("traditions/spirits", "spirit", creatures.read_servant, reads_bonuses=True),
    Section("streams/spirits", "sprite", creatures.read_servant, reads_bonuses=True),
)
