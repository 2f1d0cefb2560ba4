"""`tilecade blocks host`, `join` and `serve`"""

import json
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from tilecade.blocks.bot.strengths import STRONGEST
from tilecade.blocks.engine.rules import RULE_SETS
from tilecade.cli.blocks.tbp import BotCommand
from tilecade.cli.errors import refusing
from tilecade.cli.faces import new_app, shown, ui_option, warn
from tilecade.cli.output.reports import echo_table
from tilecade.cli.output.spool import spooled_errors, spooled_output
from tilecade.net.protocol.limits import DEFAULT_PORT, MOST_ROOM_CHARACTERS
from tilecade.text import fit_name, shortened

if TYPE_CHECKING:
    from tilecade.net.bots.programs import Command as BotWords
    from tilecade.net.protocol.messages import Ending, RulesName
    from tilecade.net.protocol.remote import RemoteMatch
    from tilecade.play.app import App, Screen
    from tilecade.play.network.plans import Plan

Command = TypeVar("Command", bound=Callable[..., None])

_FILE = click.Path(dir_okay=False, path_type=Path)
_MOST_PASSWORD_CHARACTERS = 128

_password_option = click.option(
    "--password-file",
    type=_FILE,
    help="Its first line is the password.  [default: $TILECADE_PASSWORD, or none]",
)


def _house_options(command: Command) -> Command:
    options = [
        click.option(
            "--rules",
            type=click.Choice([rules.name for rules in RULE_SETS], case_sensitive=False),
            default="modern",
            show_default=True,
        ),
        click.option(
            "--ending",
            type=click.Choice(["first", "last"], case_sensitive=False),
            help="End at the first top-out, or with the last one standing.  "
            "[default: last for modern, else first]",
        ),
        click.option("--bind", metavar="ADDRESS", help="Listen only here.  [default: everywhere]"),
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            default=DEFAULT_PORT,
            show_default=True,
            help="0 picks a free one.",
        ),
        click.option(
            "--start-at",
            type=click.IntRange(2, 8),
            metavar="PLAYERS",
            help="Start when this many are seated.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def _plan_options(command: Command) -> Command:
    options = [
        click.option("--name", "names", multiple=True, help="Give it twice for two players."),
        click.option("--players", type=click.IntRange(1, 2), help="On this machine."),
        click.option("--record", type=_FILE, help="Write the replay here when a match ends."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@_house_options
@_password_option
def serve(
    rules: "RulesName",
    ending: "Ending | None",
    bind: str | None,
    port: int,
    start_at: int | None,
    password_file: Path | None,
) -> None:
    """Run a server with many rooms and no screen."""
    import logging

    from tilecade.net.address import NetError
    from tilecade.net.protocol.room import House
    from tilecade.net.transport import server

    house = House(rules, ending, start_at or 0, dedicated=True, password=_password(password_file))
    with refusing(NetError), spooled_errors():
        handler = logging.StreamHandler()
        handler.setFormatter(server.PlainFormatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        server.log.addHandler(handler)
        server.log.setLevel(logging.INFO)
        server.serve(house, bind, port)


@click.command()
@_house_options
@_plan_options
@_password_option
@ui_option
def host(
    rules: "RulesName",
    ending: "Ending | None",
    bind: str | None,
    port: int,
    start_at: int | None,
    names: tuple[str, ...],
    players: int | None,
    record: Path | None,
    password_file: Path | None,
    ui: str | None,
) -> None:
    """Open a game that others on the network can join."""
    from tilecade.net.protocol.room import House
    from tilecade.play.network.start import hosting

    plan = _plan(names, players, "", password_file, record)
    house = House(rules, ending, start_at or 0, password=plan.password)
    _show(ui, lambda app: hosting(app, plan, house, bind, port))


@click.command()
@click.argument("address", required=False)
@click.option("--room", default="", help="On a dedicated server.")
@_plan_options
@click.option("--watch", is_flag=True, help="Take no seat.")
@click.option(
    "--bot",
    type=click.IntRange(0, STRONGEST),
    metavar="STRENGTH",
    help="Let bots play, with no screen.",
)
@click.option("--tbp", type=BotCommand(), help="Let a TBP program play, with no screen.")
@click.option("--matches", type=click.IntRange(1), help="With a bot: leave after this many.")
@click.option("--json", "as_json", is_flag=True, help="With a bot: a JSON line for each match.")
@_password_option
@ui_option
def join(
    address: str | None,
    room: str,
    names: tuple[str, ...],
    players: int | None,
    record: Path | None,
    watch: bool,
    bot: int | None,
    tbp: "BotWords | None",
    matches: int | None,
    as_json: bool,
    password_file: Path | None,
    ui: str | None,
) -> None:
    """Join a game on the network.

    ADDRESS is HOST, HOST:PORT, or a ws:// or wss:// URL. Without it, looks for a host.
    """
    from tilecade.net.address import NetError, url_of

    if tbp and (bot is not None or watch or players == 2 or len(names) > 1):
        raise click.UsageError("--tbp takes one seat, and does not go with --bot or --watch")
    seated = tbp or bot
    if seated is None and (matches or as_json):
        raise click.UsageError("--matches and --json go only with --bot or --tbp")
    if watch and (players or bot is not None):
        raise click.UsageError("--watch takes no seat, so it does not go with --players or --bot")
    with refusing(NetError):
        url = None if address is None else url_of(address)
    plan = _plan(names, 0 if watch else players, room, password_file, record)
    if seated is None:
        from tilecade.play.network.start import joining

        _show(ui, lambda app: joining(app, plan, url))
    else:
        with spooled_errors(), spooled_output():
            status = _play_bots(plan, url, seated, matches, as_json)
        click.get_current_context().exit(status)


def _plan(
    names: tuple[str, ...],
    players: int | None,
    room: str,
    password_file: Path | None,
    record: Path | None,
) -> "Plan":
    from tilecade.play.network.plans import Plan

    if len(names) > (players or 2):
        raise click.UsageError(f"there are {len(names)} names, and seats for {players or 2}")
    names = tuple(fit_name(name).strip() for name in names)
    if not all(names):
        raise click.UsageError("--name needs something that can be shown")
    if record and not record.parent.is_dir():
        raise click.UsageError(f"{record}: there is no folder {record.parent}")
    players = max(len(names), 1) if players is None else players
    room = shortened(room, MOST_ROOM_CHARACTERS)
    return Plan(names, players, room, _password(password_file), record)


def _password(file: Path | None) -> str:
    source, password = "TILECADE_PASSWORD", os.environ.get("TILECADE_PASSWORD", "")
    try:
        if file:
            source = str(file)
            with file.open(encoding="utf-8-sig") as lines:
                password = lines.readline(_MOST_PASSWORD_CHARACTERS + 1).rstrip("\n")
        password.encode()
    except OSError as error:
        raise click.ClickException(f"{source}: {error.strerror}") from error
    except UnicodeError as error:
        raise click.ClickException(f"{source}: the password is not UTF-8 text") from error
    if file and not password:
        raise click.ClickException(f"{source}: there is no password on its first line")
    if len(password) > _MOST_PASSWORD_CHARACTERS:
        raise click.ClickException(
            f"{source}: a password has at most {_MOST_PASSWORD_CHARACTERS} characters"
        )
    return password


def _show(ui: str | None, make_screen: Callable[["App"], "Screen"]) -> None:
    from tilecade.net.address import NetError
    from tilecade.play.blocks.start import BlocksMenu
    from tilecade.play.home import Home

    with new_app() as app:
        with refusing(NetError):
            screen = make_screen(app)
        with shown(app, ui):
            app.push(Home(app))
            app.push(BlocksMenu(app))
            app.push(screen)


def _play_bots(
    plan: "Plan", url: str | None, bot: "int | BotWords", matches: int | None, as_json: bool
) -> int:
    """Return the exit status."""
    from tilecade.blocks.engine.events import CUT_OFF
    from tilecade.net.bots.headless import Bots, find_host
    from tilecade.net.protocol.client import Client
    from tilecade.net.protocol.messages import Hello
    from tilecade.net.transport.link import SocketLink

    link = SocketLink(url or find_host(bool(plan.password), warn))
    hello = Hello(room=plan.room, password=plan.password, players=plan.players, bot=True)
    client = Client(link, hello, time.monotonic())
    names = (*plan.names, "Bot", "Bot")[: plan.players]
    played, last_was_decided = 0, False
    bots = Bots(client, names, bot, matches)
    for match in bots.play():
        last_was_decided = all(game.ending != CUT_OFF for game in match.shown.games)
        if last_was_decided:
            played += 1
            _echo_results(match, as_json)
        if plan.record_to:
            _record(match, plan.record_to)
    if bots.forfeit:
        warn(bots.forfeit)
        return 1
    if not client.room:
        raise click.ClickException(client.farewell)
    if played != matches:
        warn(client.farewell)
    return 0 if last_was_decided else 1


def _echo_results(match: "RemoteMatch", as_json: bool) -> None:
    from msgspec import to_builtins

    from tilecade.net.bots.headless import results_of

    results = results_of(match)
    if as_json:
        click.echo(json.dumps({"results": to_builtins(results)}))
    else:
        rows = [
            (str(each.place), each.name, str(each.level), str(each.lines), str(each.score))
            for each in sorted(results, key=lambda result: result.place)
        ]
        echo_table(("Place", "Name", "Level", "Lines", "Score"), rows)


def _record(match: "RemoteMatch", path: Path) -> None:
    from tilecade.blocks.formats import replay_file
    from tilecade.store.files import StoreError
    from tilecade.store.originals import rewrite_file

    if (replay := match.replay()).is_empty:
        return
    try:
        warn(*rewrite_file(path, replay_file.encode(replay)))
    except StoreError as error:
        warn(str(error))
