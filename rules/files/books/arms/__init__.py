"""What the readers of weapons, armour and vehicles share, and what any record needs that brings a weapon."""
