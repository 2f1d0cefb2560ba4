"""The files of a site that runs tilecade in a browser: to serve, or to write to a folder."""
