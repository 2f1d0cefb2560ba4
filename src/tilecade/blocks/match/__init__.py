"""Games under a mode, alone or against each other, and their recordings."""
