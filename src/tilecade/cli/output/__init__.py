"""What commands print, and how it gets to a reader that is slow or gone."""
