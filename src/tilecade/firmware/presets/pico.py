"""The wiring, as GP numbers of a Raspberry Pi Pico or Pico 2. Edit it to suit yours."""

from machine import I2C, SPI, Pin

# Each button joins its pin to ground.
LEFT = 19
RIGHT = 20
ROTATE = 21
DOWN = 22  # in the matrix builds: start, and the fast drop
CENTRE = 27  # of a five-way joystick, or None
BUZZER = 26  # an active buzzer, or None

# The bare matrix. Columns go from left to right, and address lines from the lowest bit.
GREEN = (0, 1, 2, 3, 4, 5, 6, 7)
RED = (8, 9, 10, 11, 12, 13, 14, 15)
ADDRESS = (16, 17, 18)

# The MAX7219.
CHIP_SELECT = 5
BRIGHTNESS = 3  # 0 to 15
QUARTER_TURNS = 0  # clockwise
MIRRORED = False

# The SSD1306.
DISPLAY_ADDRESS = 0x3C


def spi() -> SPI:
    return SPI(0, baudrate=1_000_000, sck=Pin(2), mosi=Pin(3), miso=Pin(4))


def i2c() -> I2C:
    return I2C(0, sda=Pin(4), scl=Pin(5), freq=400_000)
