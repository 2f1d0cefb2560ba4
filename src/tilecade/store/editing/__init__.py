"""What the level editor reads and writes: a pack, the files beside it, and drafts."""
