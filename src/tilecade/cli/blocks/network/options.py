"""The options that `host`, `join` and `serve` share, and the checks on them."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import click
from msgspec.structs import replace

from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.cli.blocks.options import FILE, RULE_NAMES
from tilecade.cli.errors import refusing
from tilecade.net.protocol.limits import DEFAULT_PORT, MOST_ROOM_CHARACTERS
from tilecade.net.protocol.messages import Ending, MatchOptions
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
        click.option(
            "--rules",
            type=RULE_NAMES,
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


def player_options(command: Command) -> Command:
    options = [
        click.option("--name", "names", multiple=True, help="Give it twice for two players."),
        click.option("--players", type=click.IntRange(1, 2), help="On this machine."),
        click.option("--record", type=FILE, help="Write the replay here when a match ends."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def make_match_options(rules: str, ending: Ending | None) -> MatchOptions:
    with refusing(DefinitionError):
        usual = options_for(RULE_SETS.find(rules))
    return replace(usual, ending=ending or usual.ending)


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
