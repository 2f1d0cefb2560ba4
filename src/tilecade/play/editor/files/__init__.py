"""Opening and saving the pack."""
