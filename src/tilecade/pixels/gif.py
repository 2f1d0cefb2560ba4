"""Animated GIFs of pixel art. Pillow is slow to import, so import this module late."""

from PIL import GifImagePlugin, Image, ImageChops
from pygame import Surface, image

from tilecade.pixels.palette import COLOURS

_KEEP_PREVIOUS = 1  # the disposal method that lets a frame be only what has changed


class Gif:
    """Each frame is compressed as it comes, whereas Pillow's own writer would hold them all."""

    def __init__(self, scale: int) -> None:
        self._scale = scale
        self._palette = Image.new("P", (1, 1))
        self._palette.putpalette([part for colour in COLOURS.values() for part in colour[:3]])
        self._data = bytearray()
        self._previous: Image.Image | None = None
        self._seconds = 0.0

    @property
    def size(self) -> int:
        """In bytes, so far."""
        return len(self._data)

    def add(self, picture: Surface, seconds: float) -> None:
        frame = Image.frombytes("RGB", picture.size, image.tobytes(picture, "RGB"))
        if self._previous is None:
            box = (0, 0, *frame.size)
            header, _ = GifImagePlugin.getheader(self._indexed(frame), info={"loop": 0})
            self._data += b"".join(header)
        else:
            box = ImageChops.difference(frame, self._previous).getbbox() or (0, 0, 1, 1)
        self._previous = frame
        # A GIF counts in hundredths of a second, so what rounding leaves over is carried on.
        start, self._seconds = self._seconds, self._seconds + seconds
        hundredths = round(100 * self._seconds) - round(100 * start)
        offset = (box[0] * self._scale, box[1] * self._scale)
        patch = self._indexed(frame.crop(box))
        parts = GifImagePlugin.getdata(
            patch, offset, duration=10 * hundredths, disposal=_KEEP_PREVIOUS
        )
        self._data += b"".join(parts)

    def finish(self) -> bytes:
        return bytes(self._data) + b";"

    def _indexed(self, frame: Image.Image) -> Image.Image:
        indexed = frame.quantize(palette=self._palette, dither=Image.Dither.NONE)
        size = (frame.width * self._scale, frame.height * self._scale)
        return indexed.resize(size, Image.Resampling.NEAREST)
