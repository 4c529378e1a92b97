"""Writes that change a build: in the builder, by purchase, or by a GM's ruling."""
