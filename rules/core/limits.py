"""What the product refuses whatever the game rules or a GM say. docs/hosting.md lists these."""

DICE = 100
FILE_BYTES = 20 * 1024 * 1024
POSSESSIONS = 2_000
SKILLS = 300
SPECIALIZATIONS = 20
EFFECTS = 20
PINS = 50
NOTE = 100_000
NAME = 80
RATING = 30
QUANTITY = 100_000
DAMAGE = 200
KARMA = 100_000
NUYEN = 1_000_000_000
