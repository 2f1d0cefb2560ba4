"""Linux's SPI and I2C buses, and what to do when one fails."""

from collections.abc import Iterator
from contextlib import contextmanager

from tilecade.led.panels.panel import LedError


@contextmanager
def explained(kind: str, path: str) -> Iterator[None]:
    """`kind` is "spi" or "i2c", which also names the bus's group and its raspi-config switch."""
    try:
        yield
    except FileNotFoundError as error:
        raise LedError(
            f"there is no {path}: check --bus, or switch {kind.upper()} on with "
            f"sudo raspi-config nonint do_{kind} 0"
        ) from error
    except PermissionError as error:
        raise LedError(
            f"no permission to use {path}: run sudo usermod -aG {kind} $USER, and log in again"
        ) from error
    except OSError as error:
        raise LedError(
            f"cannot reach the panel on {path} ({error.strerror or error}): "
            "check its wires and power"
        ) from error


class I2c:
    """A bus as Adafruit's drivers want it. Their own works only on boards that it knows."""

    def __init__(self, number: int) -> None:
        from Adafruit_PureIO.smbus import SMBus  # an optional extra

        self._bus = SMBus(number)

    def try_lock(self) -> bool:
        return True

    def unlock(self) -> None:
        """Only one thread uses the bus."""

    def writeto(self, address: int, data: bytes, *, start: int = 0, end: int | None = None) -> None:
        self._bus.write_bytes(address, data[start:end])

    def readfrom_into(self, address: int, buffer: bytearray) -> None:
        buffer[:] = self._bus.read_bytes(address, len(buffer))

    def close(self) -> None:
        self._bus.close()
