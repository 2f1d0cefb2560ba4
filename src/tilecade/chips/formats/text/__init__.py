"""The text form of a pack: TOML, with each map as a picture (docs/levels.md).

The reader and writer are imported on first use, so that starting the program stays quick.
"""

from typing import Final

from tilecade.chips.model.pack import Pack

VERSION: Final = 2
CLASSIC_VERSION: Final = 1  # enough for a pack with no definitions, and so what it is written as


def decode_text(data: bytes | str) -> Pack:
    """A FormatError gives the level, line and column of the first mistake."""
    from tilecade.chips.formats.text.reader import read_pack

    return read_pack(data)


def encode_text(pack: Pack) -> bytes:
    """Runs are grouped by level. Raise FormatError rather than write what cannot be read back."""
    from tilecade.chips.formats.text.writer import write_pack

    return write_pack(pack)
