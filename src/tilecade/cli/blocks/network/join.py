"""`tilecade blocks join`"""

from pathlib import Path

import click

from tilecade.blocks.bot.strengths import STRONGEST
from tilecade.blocks.tbp.frontend import Command
from tilecade.cli.blocks.bot_command import BotCommand, bot_seat, log_option, speed_option
from tilecade.cli.blocks.network.headless import play_bots
from tilecade.cli.blocks.network.options import make_join_options, password_option, player_options
from tilecade.cli.errors import refusing
from tilecade.cli.options import ui_option
from tilecade.cli.output.spool import spooled_errors, spooled_output
from tilecade.net.address import NetError, room_in, url_of


@click.command()
@click.argument("address", required=False)
@click.option("--room", default="", help="On a dedicated server.")
@player_options
@click.option("--watch", is_flag=True, help="Take no seat.")
@click.option(
    "--bot",
    type=click.IntRange(0, STRONGEST),
    metavar="STRENGTH",
    help="Let bots play, with no screen.",
)
@click.option("--tbp", type=BotCommand(), help="Let a TBP program play, with no screen.")
@speed_option
@log_option
@click.option("--matches", type=click.IntRange(1), help="With a bot: leave after this many.")
@click.option("--json", "as_json", is_flag=True, help="With a bot: a JSON line for each match.")
@password_option
@ui_option
def join(
    address: str | None,
    room: str,
    names: tuple[str, ...],
    players: int | None,
    record: Path | None,
    watch: bool,
    bot: int | None,
    tbp: Command | None,
    speed: float | None,
    tbp_log: Path | None,
    matches: int | None,
    as_json: bool,
    password_file: Path | None,
    ui: str | None,
) -> None:
    """Join a game on the network.

    ADDRESS is HOST, HOST:PORT, or the URL that a lobby shows. Without it, looks for a host.
    """
    if tbp and (bot is not None or watch or players == 2 or len(names) > 1):
        raise click.UsageError("--tbp takes one seat, and does not go with --bot or --watch")
    seated = bot_seat(tbp or bot, speed, tbp_log)
    if seated is None and (matches or as_json):
        raise click.UsageError("--matches and --json go only with --bot or --tbp")
    if watch and (players or bot is not None):
        raise click.UsageError("--watch takes no seat, so it does not go with --players or --bot")
    with refusing(NetError):
        url = None if address is None else url_of(address)
    room = room or room_in(address or "")
    options = make_join_options(names, 0 if watch else players, room, password_file, record)
    if seated is None:
        # Bots need no screens, and would start 80 ms later.
        from tilecade.cli.blocks.network.screens import show_over_menus
        from tilecade.play.network.start import joining

        show_over_menus(ui, lambda app: joining(app, options, url))
    else:
        with spooled_errors(), spooled_output():
            status = play_bots(options, url, seated, matches, as_json)
        click.get_current_context().exit(status)
