"""The pages that lead to a level: packs, their levels, and the story."""
