"""The options that `host`, `join` and `serve` share, and the checks on them."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

import click
from msgspec.structs import replace

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import DefinitionError
from tilecade.cli.blocks.options import FILE, rules_option
from tilecade.cli.errors import refusing
from tilecade.net.protocol import messages
from tilecade.net.protocol.limits import DEFAULT_PORT, MOST_ROOM_CHARACTERS
from tilecade.net.protocol.messages import MatchOptions
from tilecade.net.protocol.ring import options_for
from tilecade.play.network.join_options import JoinOptions
from tilecade.text import fit_name, shortened
from tilecade.textfiles.encoding import decode
from tilecade.textfiles.limits import read_limited

Command = TypeVar("Command", bound=Callable[..., None])
_MOST_PASSWORD_FILE_BYTES = 1 << 20
_MOST_PASSWORD_CHARACTERS = 128

password_option = click.option(
    "--password-file",
    type=FILE,
    help="Its first line is the password.  [default: $TILECADE_PASSWORD, or none]",
)


def host_options(command: Command) -> Command:
    options = [
        rules_option,
        click.option(
            "--game",
            type=click.Choice(get_args(messages.GameKind), case_sensitive=False),
            help="Attack each other, or race to clear rows or grey rows.  [default: versus]",
        ),
        click.option(
            "--length",
            type=click.IntRange(1, messages.MOST_RACE_ROWS),
            metavar="ROWS",
            help="Of a race.  [default: 40 for sprint, 10 for dig]",
        ),
        click.option(
            "--ending",
            type=click.Choice(["first", "last"], case_sensitive=False),
            help="End at the first top-out, or with the last one standing.  "
            "[default: as the rules say]",
        ),
        click.option(
            "--targeting",
            type=click.Choice(get_args(messages.Targeting), case_sensitive=False),
            help="Who is attacked: the next in the ring, anyone, whoever has sent the most, "
            "or whoever last attacked you.  [default: ring]",
        ),
        click.option(
            "--speed-up-after",
            type=click.IntRange(0, messages.MOST_SPEED_UP_AFTER),
            metavar="SECONDS",
            help="Grey rows then rise by themselves, ever faster. 0 is never.  "
            f"[default: {messages.USUAL_SPEED_UP_AFTER}]",
        ),
        click.option(
            "--first-to",
            type=click.IntRange(1, messages.MOST_FIRST_TO),
            metavar="WINS",
            help="Play a series.  [default: count wins without end]",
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


def player_options(command: Command) -> Command:
    options = [
        click.option("--name", "names", multiple=True, help="Give it twice for two players."),
        click.option("--players", type=click.IntRange(1, 2), help="On this machine."),
        click.option("--record", type=FILE, help="Write the replay here when a match ends."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def make_match_options(rules: Rules, **choices: Any) -> MatchOptions:
    """The choices have the names of its fields, and are None where none was made."""
    made = {name: choice for name, choice in choices.items() if choice is not None}
    game = made.get("game", "versus")
    for name in ("length",) if game == "versus" else ("ending", "targeting", "speed_up_after"):
        if name in made:
            raise click.UsageError(f"--{name.replace('_', '-')} does not go with --game {game}")
    with refusing(DefinitionError):
        return replace(options_for(rules), **made)


def make_join_options(
    names: tuple[str, ...],
    players: int | None,
    room: str,
    password_file: Path | None,
    record: Path | None,
) -> JoinOptions:
    if len(names) > (players or 2):
        raise click.UsageError(f"there are {len(names)} names, and seats for {players or 2}")
    names = tuple(fit_name(name).strip() for name in names)
    if not all(names):
        raise click.UsageError("--name needs something that can be shown")
    if record and not record.parent.is_dir():
        raise click.UsageError(f"{record}: there is no folder {record.parent}")
    players = max(len(names), 1) if players is None else players
    room = shortened(room, MOST_ROOM_CHARACTERS)
    return JoinOptions(names, players, room, read_password(password_file), record)


def read_password(file: Path | None) -> str:
    source, password = "TILECADE_PASSWORD", os.environ.get("TILECADE_PASSWORD", "")
    try:
        if file:
            source = str(file)
            text = decode(read_limited(file, _MOST_PASSWORD_FILE_BYTES)).text
            password = re.split("[\r\n]", text, maxsplit=1)[0]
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
