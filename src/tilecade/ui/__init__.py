"""What screens and faces say to each other: views one way, and events the other."""
