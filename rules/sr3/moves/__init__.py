"""What an SR3 runner can do on a card: attacks, spells, first aid and guided tests."""
