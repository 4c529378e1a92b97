"""The forms that describe entries, possessions, skills and metatypes."""
