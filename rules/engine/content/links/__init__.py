"""How possessions bear on one another: what one gives or lends, and the figures that go by a host."""
