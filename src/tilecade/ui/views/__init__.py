"""What a face is asked to draw. Views are values: an equal view needs no new picture."""
