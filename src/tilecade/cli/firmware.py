"""`tilecade firmware`"""

import os
import shlex
from pathlib import Path

import click

from tilecade.blocks.engine.rules import Rules
from tilecade.cli.blocks.options import RuleSet
from tilecade.firmware.builds import BUILDS, rules_for
from tilecade.firmware.bundle import LIBRARY, MAIN, PINS, gather, write
from tilecade.store.files import StoreError
from tilecade.text import plain

BOARDS = ("pico", "stm32")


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
    type=click.Choice(list(BUILDS)),
    default="matrix",
    show_default=True,
    help="The display: a bare red and green matrix, a MAX7219, or for butterfly an SSD1306.",
)
@click.option(
    "--rules",
    type=RuleSet(),
    help="Any whose field the display can show.  [default: matrix, or on an SSD1306 butterfly]",
)
@click.option("--mpy", is_flag=True, help="Precompile with mpy-cross, for a board with little RAM.")
def firmware(folder: Path, board: str, build: str, rules: Rules | None, mpy: bool) -> None:
    """Write blocks for a MicroPython board.

    OUT_DIR gets the files to copy with mpremote. A pins.py that you have edited is kept.
    """
    try:
        rules = rules_for(build, rules)
    except ValueError as error:
        raise click.ClickException(str(error)) from error
    try:
        kept_pins = write(gather(build, board, rules, mpy), folder)
    except StoreError as error:
        raise click.ClickException(str(error)) from error
    name = plain(str(folder))
    quoted = f'"{name}"' if os.name == "nt" else shlex.quote(name)
    wiring = f"Your edited {PINS} is kept." if kept_pins else f"{PINS} has the {board} wiring."
    click.echo(
        f"Wrote the {build} build, with the {rules.name} rules, to {name}. {wiring}\n"
        "Plug in a board that has MicroPython 1.27 or later, and run:\n\n"
        "    pip install mpremote\n"
        f"    cd {quoted}\n"
        f"    mpremote cp -r {LIBRARY} {PINS} {MAIN} :\n"
        "    mpremote reset"
    )
