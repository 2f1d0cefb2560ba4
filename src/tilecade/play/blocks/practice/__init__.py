"""Training: the aids of practice, the finesse drill, splits and progress."""
