"""The parts that only some entries or possessions have, such as requirements or a kit's lines. None knows an entry."""
