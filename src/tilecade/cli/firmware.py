"""`tilecade firmware`"""

import os
import shlex
from pathlib import Path

import click

from tilecade.firmware.bundle import LIBRARY, MAIN, PINS, gather, write
from tilecade.store.files import StoreError
from tilecade.text import plain

BOARDS = ("pico", "stm32")
BUILDS = ("matrix", "max7219", "butterfly")


@click.command()
@click.argument("folder", metavar="OUT_DIR", type=Path)
@click.option(
    "--board",
    type=click.Choice(BOARDS),
    default=BOARDS[0],
    show_default=True,
    help="Whose pins to start from: a Raspberry Pi Pico's, or a pyboard's.",
)
@click.option(
    "--build",
    type=click.Choice(BUILDS),
    default=BUILDS[0],
    show_default=True,
    help="The matrix rules on a bare red and green matrix or on a MAX7219, "
    "or the butterfly rules on an SSD1306.",
)
@click.option("--mpy", is_flag=True, help="Precompile with mpy-cross, for a board with little RAM.")
def firmware(folder: Path, board: str, build: str, mpy: bool) -> None:
    """Write blocks for a MicroPython board.

    OUT_DIR gets the files to copy with mpremote. A pins.py that you have edited is kept.
    """
    try:
        kept_pins = write(gather(build, board, mpy), folder)
    except StoreError as error:
        raise click.ClickException(str(error)) from error
    name = plain(str(folder))
    quoted = f'"{name}"' if os.name == "nt" else shlex.quote(name)
    wiring = f"Your edited {PINS} is kept." if kept_pins else f"{PINS} has the {board} wiring."
    click.echo(
        f"Wrote the {build} build to {name}. {wiring}\n"
        "Plug in a board that has MicroPython 1.27 or later, and run:\n\n"
        "    pip install mpremote\n"
        f"    cd {quoted}\n"
        f"    mpremote cp -r {LIBRARY} {PINS} {MAIN} :\n"
        "    mpremote reset"
    )
