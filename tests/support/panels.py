"""The displays' side of the wires: pictures rebuilt from a simulated board's writes alone."""

from tilecade.blocks.engine.lamps import GREEN, RED

SPI_BYTE, I2C_BYTE, I2C_STOP, IDLE, TICK = range(251, 256)


class BareMatrix:
    """What the eye sees: each row as it was last lit. It insists on a clean, even scan."""

    def __init__(self, wiring, index):
        self._columns = {
            index(name): (x, colour)
            for colour, port in ((GREEN, "GREEN"), (RED, "RED"))
            for x, name in enumerate(wiring[port])
        }
        self._lines = {index(name): 1 << bit for bit, name in enumerate(wiring["ADDRESS"])}
        self._low = set()
        self._row = self._ticks = 0
        self._seen = [()] * 8

    def write(self, tag, value):
        if tag in self._columns:
            (self._low.discard if value else self._low.add)(self._columns[tag])
        elif tag in self._lines:
            assert not self._low, "the row changed while lamps were lit"
            self._row = self._row & ~self._lines[tag] | self._lines[tag] * value
        elif tag == TICK:
            assert self._row == self._ticks % 8, "each row has 1 ms, in turn"
            self._ticks += 1
            self._seen[self._row] = tuple(self._low)

    def is_on(self):
        return bool(self._low)

    def picture(self):
        lamps = bytearray(64)
        for y, lit in enumerate(self._seen):
            for x, colour in lit:
                lamps[y * 8 + x] |= colour
        return bytes(lamps)


class Max7219:
    def __init__(self, wiring, index):
        self._select = index(wiring["CHIP_SELECT"])
        self._word = None
        self._registers = [0x55] * 16  # it powers up with anything in them

    def write(self, tag, value):
        if tag == SPI_BYTE:
            self._word.append(value)
        elif tag == self._select:
            if value and self._word is not None:
                register, self._registers[self._word[0]] = self._word
                assert register
            self._word = None if value else []

    def is_on(self):
        return self._registers[0x0C] == 1

    def picture(self):
        decode, _, scan_limit, running, _, _, lamp_test = self._registers[9:]
        assert (decode, scan_limit, running, lamp_test) == (0, 7, 1, 0)
        return bytes(row >> 7 - x & 1 for row in self._registers[1:9] for x in range(8))


class Ssd1306:
    _WITH_A_VALUE = (0x20, 0x81, 0x8D, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB)

    def __init__(self, wiring, index):
        self._memory = bytearray(b"\x55" * 1024)
        self._message = []
        self._settings = {}
        self._page = self._column = 0

    def write(self, tag, value):
        if tag == I2C_BYTE:
            self._message.append(value)
        elif tag == I2C_STOP:
            control, *rest = self._message
            self._message = []
            {0x00: self._obey, 0x40: self._store}[control](iter(rest))

    def _obey(self, commands):
        for command in commands:
            if command in self._WITH_A_VALUE:
                self._settings[command] = next(commands)
            elif command < 0x10:
                self._column = self._column & 0xF0 | command
            elif command < 0x20:
                self._column = self._column & 0x0F | (command & 0x0F) << 4
            elif command & 0xF8 == 0xB0:
                self._page = command & 7
            else:
                self._settings[command & ~1] = command & 1

    def _store(self, columns):
        for column in columns:
            self._memory[self._page * 128 + self._column] = column
            self._column = (self._column + 1) % 128

    def is_on(self):
        return self._settings[0xAE] == 1

    def picture(self):
        """The display's memory, for `pixel`."""
        needed = {0xAE: 1, 0x8D: 0x14, 0x20: 2, 0xA8: 63, 0xA0: 1, 0xC8: 0, 0xA6: 0, 0xA4: 0}
        assert needed.items() <= self._settings.items()
        return bytes(self._memory)


def pixel(memory, x, y):
    return memory[y // 8 * 128 + x] >> y % 8 & 1
