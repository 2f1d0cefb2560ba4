"""`tilecade blocks play`"""

from pathlib import Path

import click

from tilecade.blocks.bot.strengths import STRONGEST
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.formats.fumen.digits import FumenError
from tilecade.blocks.formats.fumen.position import position_in
from tilecade.blocks.match.modes import Player, Setup, SetupError
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import (
    MODES,
    USUAL_MODE,
    USUAL_PRACTICE,
    USUAL_VERSUS,
    find_mode,
    of_length,
)
from tilecade.blocks.tbp.frontend import Command
from tilecade.blocks.tbp.limits import obstacle
from tilecade.cli.blocks.bot_command import BotCommand, bot_seat, log_option, speed_option
from tilecade.cli.blocks.options import FILE, rules_option
from tilecade.cli.faces import run_screens
from tilecade.cli.options import ui_option
from tilecade.play.blocks.puzzles import first_screen
from tilecade.play.blocks.series import Series
from tilecade.play.blocks.start import BlocksMenu
from tilecade.play.home import Home


@click.command()
@rules_option
@click.option(
    "--mode",
    "mode_name",
    metavar="NAME|FILE",
    help=f"{', '.join(MODES.built_in_paths)}, or one of your own.  "
    f"[default: {USUAL_MODE}, or {USUAL_VERSUS} for two]",
)
@click.option("--length", metavar="ROWS|TIME", help="Of a sprint, dig or ultra: 100, or 3:00.")
@click.option("--players", type=click.IntRange(1, 2), help="Two play versus, side by side.")
@click.option(
    "--bot", type=click.IntRange(0, STRONGEST), metavar="STRENGTH", help="Play versus a bot."
)
@click.option("--tbp", type=BotCommand(), help="Play versus a TBP program.")
@speed_option
@log_option
@click.option("--fumen", metavar="TEXT", help="Practise from this position.")
@click.option("--level", type=int, help="The level to start at.")
@click.option("--seed", type=int, help="Fixes the pieces, so the game is not ranked.")
@click.option("--record", type=FILE, help="Write the replay here when the game ends.")
@ui_option
def play(
    rules: Rules,
    mode_name: str | None,
    length: str | None,
    players: int | None,
    bot: int | None,
    tbp: Command | None,
    speed: float | None,
    tbp_log: Path | None,
    fumen: str | None,
    level: int | None,
    seed: int | None,
    record: Path | None,
    ui: str | None,
) -> None:
    """Go straight into a game."""
    level = rules.first_level if level is None else level
    if bot is not None and players == 2:
        raise click.UsageError("--bot takes the second seat, so it does not go with --players 2")
    if tbp and (bot is not None or players == 2):
        raise click.UsageError("--tbp takes the second seat, as do --bot and --players 2")
    if tbp and (cause := obstacle(rules)):
        raise click.UsageError(cause)
    opponent = bot_seat(tbp or bot, speed, tbp_log)
    players = players if opponent is None else 2
    alone = USUAL_MODE if fumen is None else USUAL_PRACTICE
    try:
        mode = find_mode(rules, mode_name or (USUAL_VERSUS if players == 2 else alone))
        mode = mode if length is None else of_length(mode, length)
        position = None if fumen is None else position_in(fumen)
        seats = (Player(),) * (players or (2 if mode.is_versus else 1))
        for each in mode.puzzles or (mode,):
            Setup(rules, each, seed or 0, level, seats, position=position)
    except (DefinitionError, SetupError, FumenError) as error:
        raise click.UsageError(str(error)) from error
    if record and not record.parent.is_dir():
        raise click.UsageError(f"{record}: there is no folder {record.parent}")
    series = Series(rules, mode, level, seed, record, opponent, position)
    run_screens(ui, Home, BlocksMenu, lambda app: first_screen(app, series))
