"""How things look: the `art` key of a definition, and the pictures that are made from it."""
