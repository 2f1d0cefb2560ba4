"""What every screen does, with no drawing. The faces send events here and draw the views."""
