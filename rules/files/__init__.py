"""Files that people bring: reading them into builds."""
