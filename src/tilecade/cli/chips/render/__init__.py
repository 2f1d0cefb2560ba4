"""Drawing a level as a PNG, or a run of it as a GIF."""
