"""The packs that are known by name, adding to them, and exchanging runs."""
