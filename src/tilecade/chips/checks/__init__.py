"""What is wrong with a level, or worth a second look."""
