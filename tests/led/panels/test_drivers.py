"""Each real library, with a stand-in for the bus beneath it."""

import errno
import gc
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from Adafruit_PureIO import smbus

from tilecade.led.options import Options
from tilecade.led.panels.panel import BLUE, DARK, GREEN, RED, YELLOW, LedError

pytestmark = pytest.mark.filterwarnings("ignore:.*getdata:DeprecationWarning")  # luma's


def opened(panel, **options):
    return Options(panel, **options).real_panel(report=pytest.fail)


def picture(width, height, lit):
    return [lit.get((x, y), DARK) for y in range(height) for x in range(width)]


@pytest.fixture
def spi(monkeypatch):
    bus = Mock(spec=["open", "writebytes", "close"])
    bus.writes = []
    bus.writebytes.side_effect = lambda data: bus.writes.append(bytes(data).hex(" "))
    monkeypatch.setitem(sys.modules, "spidev", SimpleNamespace(SpiDev=lambda: bus))
    return bus


@pytest.fixture
def i2c(monkeypatch):
    bus = SimpleNamespace(writes=[], present={0x70, 0x71}, close=Mock())

    def transfer(address, data):
        if address not in bus.present:
            raise OSError(errno.EIO, "Remote I/O error")
        bus.writes.append((address, bytes(data)))

    bus.write_bytes = bus.read_bytes = transfer
    bus.open = Mock(return_value=bus)
    monkeypatch.setattr(smbus, "SMBus", bus.open)
    return bus


@pytest.fixture
def dma(monkeypatch):
    library = Mock(**{"ws2811_init.return_value": 0})
    lamps = {}
    library.renders = []
    library.ws2811_led_set.side_effect = lambda _, index, colour: lamps.update({index: colour})
    library.ws2811_render.side_effect = lambda _: library.renders.append([*lamps.values()]) or 0
    monkeypatch.setitem(sys.modules, "_rpi_ws281x", library)
    return library


def test_max7219_gets_a_column_a_write_with_the_far_module_first(spi):
    with opened("max7219", size=(16, 8), brightness=50) as panel:
        spi.open.assert_called_once_with(0, 0)
        assert "0a 07 0a 07" in spi.writes
        assert spi.writes[-1] == "0c 01 0c 01"
        spi.writes.clear()
        for _ in range(2):
            panel.show(picture(16, 8, {(0, 0): RED, (0, 7): RED, (9, 2): RED}))
        dark = [f"0{digit} 00 0{digit} 00" for digit in range(1, 9)]
        assert spi.writes == ["01 00 01 81", "02 04 02 00", *dark[2:]]
    assert spi.writes[8:] == ["0c 00 0c 00", *dark]


def test_ht16k33_gets_a_green_and_a_red_byte_for_each_column(i2c):
    with opened("ht16k33", size=(8, 16), brightness=100, bus=3) as panel:
        i2c.open.assert_called_once_with(3)
        assert [data for at, data in i2c.writes if at == 0x71][-3:] == [b"\x21", b"\x81", b"\xef"]
        i2c.writes.clear()
        panel.show(picture(8, 16, {(0, 1): GREEN, (0, 2): RED, (7, 8): YELLOW}))
        assert i2c.writes == [(0x70, b"\0\x02\x04" + bytes(14)), (0x71, bytes(15) + b"\x01\x01")]
    assert i2c.writes[2:] == [(0x70, bytes(17)), (0x71, bytes(17))]


def test_ws2812_gets_its_lamps_in_the_order_of_the_wire(dma):
    with opened("ws2812", size=(2, 2), serpentine=True, brightness=20) as panel:
        panel.show([RED, GREEN, BLUE, (1, 2, 3)])
        assert dma.renders[-1] == [0xFF0000, 0x00FF00, 0x010203, 0x0000FF]
        assert dma.ws2811_channel_t_brightness_set.call_args.args[1] == 51
    assert dma.renders[-1] == [0, 0, 0, 0]
    dma.ws2811_fini.assert_called_once()


@pytest.mark.parametrize("status", [0, -5])
def test_ws2812_is_left_alone_at_exit_when_its_memory_is_gone(dma, monkeypatch, status):
    at_exit = []
    monkeypatch.setattr("atexit.register", at_exit.append)
    dma.ws2811_init.return_value = status
    try:
        with opened("ws2812"):
            assert status == 0
    except LedError as error:
        assert "run as root" in str(error)
    dma.reset_mock()
    at_exit.pop()()
    gc.collect()
    assert dma.mock_calls == []


def test_a_panel_goes_dark_after_a_crash(i2c):
    with pytest.raises(ZeroDivisionError), opened("ht16k33") as panel:
        panel.show([RED] * 64)
        raise ZeroDivisionError
    assert i2c.writes[-1] == (0x70, bytes(17))


@pytest.mark.parametrize(
    ("panel", "code", "advice"),
    [
        ("max7219", errno.ENOENT, "no /dev/spidev0.0.*do_spi 0"),
        ("max7219", errno.EACCES, "usermod -aG spi"),
        ("ht16k33", errno.ENOENT, "no /dev/i2c-1.*do_i2c 0"),
        ("ht16k33", errno.EACCES, "usermod -aG i2c"),
    ],
)
def test_a_bus_that_will_not_open_is_explained(spi, i2c, panel, code, advice):
    spi.open.side_effect = i2c.open.side_effect = OSError(code, "refused")
    with pytest.raises(LedError, match=advice), opened(panel):
        pass


def test_a_missing_module_is_named(i2c):
    with (
        pytest.raises(LedError, match="no HT16K33 answers at 0x72"),
        opened("ht16k33", size=(24, 8)),
    ):
        pass
    i2c.close.assert_called_once()


def test_a_module_that_is_unplugged_is_explained_and_the_rest_go_dark(i2c):
    with pytest.raises(LedError, match="check its wires"), opened("ht16k33", size=(16, 8)) as panel:
        i2c.present.remove(0x70)
        panel.show([RED] * 128)
    assert i2c.writes[-1] == (0x71, bytes(17))


@pytest.mark.parametrize(
    ("panel", "module"),
    [("max7219", "spidev"), ("ht16k33", "adafruit_ht16k33.matrix"), ("ws2812", "_rpi_ws281x")],
)
def test_a_missing_extra_is_named(monkeypatch, panel, module):
    monkeypatch.setitem(sys.modules, module, None)
    with pytest.raises(LedError, match=rf"{module}.*pip install '\.\[{panel}\]'"), opened(panel):
        pass
