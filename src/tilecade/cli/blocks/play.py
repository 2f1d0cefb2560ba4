"""`tilecade blocks play`"""

from pathlib import Path

import click

from tilecade.blocks.bot.strengths import STRONGEST
from tilecade.blocks.formats.fumen.digits import FumenError
from tilecade.blocks.formats.fumen.position import position_in
from tilecade.blocks.match.modes import RULES, Player, Setup, SetupError
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import find_mode
from tilecade.blocks.tbp.limits import obstacle
from tilecade.cli.blocks.bot_command import BotCommand
from tilecade.cli.blocks.options import FILE, MODES, RULE_NAMES
from tilecade.cli.faces import run_screens
from tilecade.cli.options import ui_option
from tilecade.net.bots.opponents import Command
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.series import Series
from tilecade.play.blocks.start import BlocksMenu
from tilecade.play.home import Home


@click.command()
@click.option("--rules", "rules_name", type=RULE_NAMES, default="modern", show_default=True)
@click.option("--mode", "mode_name", type=MODES, help="[default: marathon, or versus for two]")
@click.option("--players", type=click.IntRange(1, 2), help="Two play versus, side by side.")
@click.option(
    "--bot", type=click.IntRange(0, STRONGEST), metavar="STRENGTH", help="Play versus a bot."
)
@click.option("--tbp", type=BotCommand(), help="Play versus a TBP program.")
@click.option("--fumen", metavar="TEXT", help="Practise from this position.")
@click.option("--level", type=int, help="The level to start at.")
@click.option("--seed", type=int, help="Fixes the pieces, so the game is not ranked.")
@click.option("--record", type=FILE, help="Write the replay here when the game ends.")
@ui_option
def play(
    rules_name: str,
    mode_name: str | None,
    players: int | None,
    bot: int | None,
    tbp: Command | None,
    fumen: str | None,
    level: int | None,
    seed: int | None,
    record: Path | None,
    ui: str | None,
) -> None:
    """Go straight into a game."""
    rules = RULES[rules_name]
    level = rules.first_level if level is None else level
    if bot is not None and players == 2:
        raise click.UsageError("--bot takes the second seat, so it does not go with --players 2")
    if tbp and (bot is not None or players == 2):
        raise click.UsageError("--tbp takes the second seat, as do --bot and --players 2")
    if tbp and (cause := obstacle(rules)):
        raise click.UsageError(cause)
    opponent = tbp or bot
    players = players if opponent is None else 2
    alone = "marathon" if fumen is None else "practice"
    try:
        mode = find_mode(rules, mode_name or ("versus" if players == 2 else alone))
        position = None if fumen is None else position_in(fumen)
        seats = (Player(),) * (players or (2 if mode.is_versus else 1))
        Setup(rules, mode, seed or 0, level, seats, position=position)
    except (DefinitionError, SetupError, FumenError) as error:
        raise click.UsageError(str(error)) from error
    if record and not record.parent.is_dir():
        raise click.UsageError(f"{record}: there is no folder {record.parent}")
    series = Series(rules, mode, level, seed, record, opponent, position)
    run_screens(ui, Home, BlocksMenu, lambda app: GameScreen(app, series))
