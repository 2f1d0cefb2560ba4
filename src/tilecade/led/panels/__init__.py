"""The drivers, one for each kind of panel, and what they share."""
