"""`tilecade led`: its options, and the panels and inputs that they choose."""
