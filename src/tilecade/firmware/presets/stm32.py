"""The wiring, as pin names of a pyboard 1.1 (STM32F405). Edit it to suit yours."""

from machine import I2C, SPI

# Each button joins its pin to ground.
LEFT = "Y9"
RIGHT = "Y10"
ROTATE = "Y11"
DOWN = "Y12"  # in the matrix builds: start, and the fast drop
CENTRE = "X19"  # of a five-way joystick, or None
BUZZER = "X12"  # an active buzzer, or None

# The bare matrix. Columns go from left to right, and address lines from the lowest bit.
GREEN = ("X1", "X2", "X3", "X4", "X5", "X6", "X7", "X8")
RED = ("Y1", "Y2", "Y3", "Y4", "Y5", "Y6", "Y7", "Y8")
ADDRESS = ("X9", "X10", "X11")

# The MAX7219.
CHIP_SELECT = "X5"
BRIGHTNESS = 3  # 0 to 15
QUARTER_TURNS = 0  # clockwise
MIRRORED = False

# The SSD1306.
DISPLAY_ADDRESS = 0x3C


def spi() -> SPI:
    return SPI(1, baudrate=1_000_000)  # SCK is X6, and MOSI is X8


def i2c() -> I2C:
    return I2C(1, freq=400_000)  # SCL is X9, and SDA is X10
