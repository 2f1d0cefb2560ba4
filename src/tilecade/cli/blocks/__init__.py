"""`tilecade blocks ...`"""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tilecade.blocks.bot.strengths import STRONGEST
from tilecade.blocks.engine.rules import RULE_SETS
from tilecade.cli.blocks import tbp as blocks_tbp
from tilecade.cli.faces import run_screens, ui_option, warn
from tilecade.cli.groups import LazyGroup
from tilecade.cli.output.reports import echo_table

if TYPE_CHECKING:
    from tilecade.blocks.match.replay import Replay
    from tilecade.net.bots.programs import Command

_RULES = click.Choice([rules.name for rules in RULE_SETS], case_sensitive=False)
_MODES = click.Choice(
    ["marathon", "endless", "sprint", "ultra", "dig", "practice", "versus"], case_sensitive=False
)
_FILE = click.Path(dir_okay=False, path_type=Path)
_HOMES = {
    **dict.fromkeys(("host", "join", "serve"), "blocks.network"),
    **dict.fromkeys(("moves", "bot"), "blocks.bots"),
    "tbp": "blocks.tbp",
}


@click.group(cls=LazyGroup, homes=_HOMES)
def blocks() -> None:
    """The falling-blocks game."""


@blocks.command()
@click.option("--rules", "rules_name", type=_RULES, default="modern", show_default=True)
@click.option("--mode", "mode_name", type=_MODES, help="[default: marathon, or versus for two]")
@click.option("--players", type=click.IntRange(1, 2), help="Two play versus, side by side.")
@click.option(
    "--bot", type=click.IntRange(0, STRONGEST), metavar="STRENGTH", help="Play versus a bot."
)
@click.option("--tbp", type=blocks_tbp.BotCommand(), help="Play versus a TBP program.")
@click.option("--fumen", metavar="TEXT", help="Practise from this position.")
@click.option("--level", type=int, help="The level to start at.")
@click.option("--seed", type=int, help="Fixes the pieces, so the game is not ranked.")
@click.option("--record", type=_FILE, help="Write the replay here when the game ends.")
@ui_option
def play(
    rules_name: str,
    mode_name: str | None,
    players: int | None,
    bot: int | None,
    tbp: "Command | None",
    fumen: str | None,
    level: int | None,
    seed: int | None,
    record: Path | None,
    ui: str | None,
) -> None:
    """Go straight into a game."""
    from tilecade.blocks.formats.fumen.digits import FumenError
    from tilecade.blocks.formats.fumen.position import position_in
    from tilecade.blocks.match.modes import RULES, VERSUS, Player, Setup, SetupError, find_mode
    from tilecade.play.blocks.local_match import GameScreen
    from tilecade.play.blocks.series import Series
    from tilecade.play.blocks.start import BlocksMenu
    from tilecade.play.home import Home

    rules = RULES[rules_name]
    level = rules.first_level if level is None else level
    if bot is not None and players == 2:
        raise click.UsageError("--bot takes the second seat, so it does not go with --players 2")
    if tbp and (bot is not None or players == 2):
        raise click.UsageError("--tbp takes the second seat, as do --bot and --players 2")
    if tbp and not rules.modern:
        raise click.UsageError("--tbp goes only with the modern rules")
    opponent = tbp or bot
    players = players if opponent is None else 2
    alone = "marathon" if fumen is None else "practice"
    try:
        mode = find_mode(rules, mode_name or ("versus" if players == 2 else alone))
        position = None if fumen is None else position_in(fumen)
        seats = (Player(),) * (players or (2 if mode is VERSUS else 1))
        Setup(rules, mode, seed or 0, level, seats, position=position)
    except (SetupError, FumenError) as error:
        raise click.UsageError(str(error)) from error
    if record and not record.parent.is_dir():
        raise click.UsageError(f"{record}: there is no folder {record.parent}")
    series = Series(rules, mode, level, seed, record, opponent, position)
    run_screens(ui, Home, BlocksMenu, lambda app: GameScreen(app, series))


@blocks.command()
@click.option("--rules", "rules_name", type=_RULES, help="Only this rule set.")
@click.option("--mode", "mode_name", type=_MODES, help="Only this mode.")
def scores(rules_name: str | None, mode_name: str | None) -> None:
    """Print the high scores."""
    from tilecade.play.blocks.scores import ranked_modes, score_table
    from tilecade.store.database.connection import Database

    with closing(Database()) as database:
        tables = [
            (f"{rules.name} {mode.name}", table)
            for rules in RULE_SETS
            for mode in ranked_modes(rules)
            if rules_name in (None, rules.name) and mode_name in (None, mode.name)
            if (table := score_table(database, rules, mode)).rows
        ]
        warn(*database.take_problems())
    for number, (title, table) in enumerate(tables):
        click.echo(f"\n{title}" if number else title)
        echo_table(table.columns, table.rows)
    if not tables:
        click.echo("No high scores yet.")


@blocks.command()
@click.argument("file", type=_FILE)
@ui_option
def replay(file: Path, ui: str | None) -> None:
    """Watch a replay."""
    from tilecade.play.blocks.replays import ReplayViewer

    recorded = _read_replay(file)
    run_screens(ui, lambda app: ReplayViewer(app, recorded))


@blocks.command()
@click.argument("file", type=_FILE)
@click.pass_context
def verify(context: click.Context, file: Path) -> None:
    """Play a replay's inputs again, and check the result that it claims."""
    from dataclasses import asdict

    from tilecade.play.blocks.figures import stopwatch
    from tilecade.text import fit_name, plain

    recorded = _read_replay(file)
    setup, (results, faults) = recorded.setup, recorded.audit()
    names = [fit_name(player.name) for player in setup.players]
    click.echo(f"{setup.rules.name} {setup.mode.name}, seed {setup.seed}")
    echo_table(
        ("Name", "Score", "Lines", "Level", "Pieces", "Time", "Ending"),
        [
            (
                name,
                *map(str, (result.score, result.lines, result.level, result.pieces)),
                stopwatch(result.frames),
                result.ending.replace("_", " ") or "still playing",
            )
            for name, result in zip(names, results, strict=True)
        ],
    )
    for name, claimed, found in zip(names, recorded.results, results, strict=True):
        for key, value in asdict(found).items():
            if (claim := getattr(claimed, key)) != value:
                click.echo(plain(f"{name}: the replay claims {key} {claim}, but it is {value}."))
    for fault in faults:
        click.echo(f"In this replay {fault}.")
    if faults or results != recorded.results:
        context.exit(1)
    click.echo("The replay gives the result that it claims.")


def _read_replay(path: Path) -> "Replay":
    from tilecade.blocks.formats import replay_file

    try:
        with path.open("rb") as file:
            return replay_file.decode(file.read(replay_file.MOST_BYTES + 1))
    except OSError as error:
        raise click.ClickException(f"{path}: {error.strerror}") from error
    except replay_file.ReplayError as error:
        raise click.ClickException(f"{path}: {error}") from error
