"""Animated GIFs of pixel art. Pillow is slow to import, so import this module late."""

from PIL import GifImagePlugin, Image, ImageChops
from pygame import Surface, image

from tilecade.pixels.palette import COLOURS

_KEEP_PREVIOUS = 1  # the disposal method that lets a frame be only what has changed
_PALETTE = (*COLOURS.values(), (255, 0, 255))
_UNCHANGED = len(COLOURS)  # the last colour, which no art uses, is transparent
_MOSTLY = 0.85


class Gif:
    """Each frame is compressed as it comes, whereas Pillow's own writer would hold them all."""

    def __init__(self, scale: int) -> None:
        self._scale = scale
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette([part for colour in _PALETTE for part in colour[:3]])
        self._data = bytearray()
        self._previous: Image.Image | None = None
        self._seconds = 0.0

    @property
    def size(self) -> int:
        """In bytes, so far."""
        return len(self._data)

    def add(self, picture: Surface, seconds: float) -> None:
        colours = Image.frombytes("RGB", picture.size, image.tobytes(picture, "RGB"))
        frame = colours.quantize(palette=self._palette, dither=Image.Dither.NONE)
        if self._previous is None:
            patch, corner = frame, (0, 0)
            header, _ = GifImagePlugin.getheader(self._scaled(frame), info={"loop": 0})
            self._data += b"".join(header)
        else:
            patch, corner = _changes(self._previous, frame)
        self._previous = frame
        # A GIF counts in hundredths of a second, so what rounding leaves over is carried on.
        start, self._seconds = self._seconds, self._seconds + seconds
        parts = GifImagePlugin.getdata(
            self._scaled(patch),
            (corner[0] * self._scale, corner[1] * self._scale),
            duration=10 * (round(100 * self._seconds) - round(100 * start)),
            disposal=_KEEP_PREVIOUS,
            transparency=_UNCHANGED,
        )
        self._data += b"".join(parts)

    def finish(self) -> bytes:
        return bytes(self._data) + b";"

    def _scaled(self, frame: Image.Image) -> Image.Image:
        size = (frame.width * self._scale, frame.height * self._scale)
        return frame.resize(size, Image.Resampling.NEAREST)


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """Return the part that differs, and its corner."""
    indices = (Image.frombytes("L", each.size, each.tobytes()) for each in (before, after))
    difference = ImageChops.difference(*indices)
    box = difference.getbbox() or (0, 0, 1, 1)
    patch, same = after.crop(box), difference.crop(box).point([255] + [0] * 255)
    # Where the camera has moved, scattered holes would only spoil the compression.
    if same.histogram()[255] > _MOSTLY * same.width * same.height:
        patch.paste(_UNCHANGED, mask=same)
    return patch, box[:2]
