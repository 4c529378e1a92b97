"""A module for each family of Chummer's tags. Each has `READERS`, a `BonusReader` by lower-case tag."""
