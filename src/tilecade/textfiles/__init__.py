"""Text files as people type and save them, and their mistakes with line and column."""
