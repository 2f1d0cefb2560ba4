"""The SDL that pygame has loaded, for what pygame does not wrap."""

from pathlib import Path

import pygame
import pytest


def sdl_path():
    package = Path(pygame.__file__).parent
    patterns = ("../pygame_ce.libs/libSDL2-2*", ".dylibs/libSDL2-2*", "SDL2.dll")
    libraries = [path for pattern in patterns for path in package.glob(pattern)]
    if not libraries:
        pytest.skip("needs the SDL library that comes in pygame-ce's wheel")
    return str(libraries[0])
