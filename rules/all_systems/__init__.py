"""Game rules that SR3, SR5 and SRA all have. Each system passes in what differs, as `GearRules`."""
