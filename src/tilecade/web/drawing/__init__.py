"""The painters' canvas in a page: Python records the drawing, and `static/raster.js` does it."""
