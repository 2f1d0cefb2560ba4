"""`tilecade led`"""

import re
from typing import Any

import click

from tilecade.cli.blocks.options import RuleSet
from tilecade.cli.led.assembly import run
from tilecade.led.options import Options
from tilecade.led.panels.panel import LedError
from tilecade.play.loop import FaceError

DEFAULT_PINS = "left=5,right=6,rotate=13,drop=19"
_LONGEST_SIDE = 128


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,3})[xX](\d{1,3})", text)
    if not match or not all(1 <= int(side) <= _LONGEST_SIDE for side in match.groups()):
        raise ValueError(f"give the width and height, each up to {_LONGEST_SIDE}, as in 16x32")
    return int(match[1]), int(match[2])


def _address(text: str) -> int:
    if not re.fullmatch(r"(0x)?[0-9a-f]{2}", text.lower()):
        raise ValueError("give it in hexadecimal, as in 0x70")
    return int(text, 16)


@click.command()
@click.option(
    "--panel",
    metavar="PANEL",
    help="max7219, ht16k33, ws2812, ddp:HOST[:PORT], or a simulated one: window or terminal.  "
    "[default: a window if there is a display]",
)
@click.option(
    "--rules",
    type=RuleSet(),
    help="Any rule set whose field fits the panel.  [default: matrix, resized to fill it]",
)
@click.option("--fit", is_flag=True, help="Resize the field of --rules to fill the panel.")
@click.option("--demo", is_flag=True, help="Let the bot play for ever.")
@click.option("--test", is_flag=True, help="Show a pattern that tells if the options are right.")
@click.option(
    "--buttons",
    metavar="PINS",
    is_flag=False,
    flag_value=DEFAULT_PINS,
    help=f"Read GPIO buttons. With no PINS: {DEFAULT_PINS}",
)
@click.option("--size", type=_size, metavar="WxH", help="Lamps, as you see them.  [default: 8x8]")
@click.option(
    "--brightness",
    type=click.IntRange(1, 100),
    metavar="PERCENT",
    help="[default: 25 on a wired panel, or else 100]",
)
@click.option(
    "--colours",
    type=click.Choice(["one", "two", "full"]),
    help="Use fewer colours than the panel has.",
)
@click.option(
    "--rotate",
    type=click.Choice([0, 90, 180, 270]),
    default=0,
    help="Turn the picture clockwise on each module.",
)
@click.option("--mirror", is_flag=True, help="Swap left and right on each module.")
@click.option("--serpentine", is_flag=True, help="Every other row of lamps runs backwards.")
@click.option(
    "--module",
    type=_size,
    metavar="WxH",
    help="The size of each chained module.  [default: 8x8 on max7219 and ht16k33, or else --size]",
)
@click.option(
    "--chain",
    type=click.Choice(["rows", "columns", "snake-rows", "snake-columns"]),
    default="rows",
    show_default=True,
    help="How the chain runs through the modules.",
)
@click.option(
    "--chain-start",
    type=click.Choice(["top-left", "top-right", "bottom-left", "bottom-right"]),
    default="top-left",
    show_default=True,
    help="Where its first module is.",
)
@click.option(
    "--bus",
    type=click.IntRange(0, 255),
    metavar="N",
    help="The number of the SPI or I2C bus.  [default: 0 for SPI, 1 for I2C]",
)
@click.option(
    "--address", type=_address, metavar="HEX", help="The first HT16K33's.  [default: 0x70]"
)
@click.pass_context
def led(context: click.Context, /, panel: str | None, **options: Any) -> None:
    """Play blocks on an LED panel, real or simulated.

    Enter, Space, a pad's Start or the drop button begins a game. Esc or Ctrl-C leaves.
    """
    try:
        run(Options(panel or context.find_root().params["ui"], **options))
    except (LedError, FaceError) as error:
        raise click.ClickException(str(error)) from error
