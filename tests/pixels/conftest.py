import tilecade.pixels.pygame_canvas  # noqa: F401  (painters need some kind of canvas)
