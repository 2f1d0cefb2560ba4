"""A string of full-colour lamps on a Raspberry Pi's GPIO 18."""

from contextlib import suppress
from typing import Any

from PIL import Image

from tilecade.led.panels.panel import LedError, Picture, missing_extra


class Ws2812:
    def __init__(self, lamps: int, percent: int) -> None:
        try:
            self._device = _open(lamps)
            self._device.contrast(-(-255 * percent // 100))
        except ImportError as error:
            raise missing_extra("ws2812", error) from error
        except RuntimeError as error:
            raise LedError(
                f"cannot drive GPIO 18 ({error}): run as root, on a Raspberry Pi 4 or older"
            ) from error

    def show(self, lamps: Picture) -> None:
        strip = Image.new("RGB", self._device.size)
        strip.putdata(lamps)
        try:
            self._device.display(strip)
        except RuntimeError as error:
            raise LedError(
                f"lost GPIO 18 ({error}): switch the Pi's own audio off with dtparam=audio=off"
            ) from error

    def close(self) -> None:
        with suppress(RuntimeError):
            self._device.switch_off()


def _open(lamps: int) -> Any:
    import _rpi_ws281x  # an optional extra
    from luma.led_matrix.device import ws2812

    class Strip(ws2812):  # type: ignore[misc]
        """luma cleans up again at exit, even after a failed start, and hands C a null pointer."""

        def switch_off(self) -> None:
            super().cleanup()

        def cleanup(self) -> None:
            """Leave it to `switch_off`."""

    return Strip(_rpi_ws281x, cascaded=lamps)
