"""Bots that join a game with no screen, and their results."""

import json
import time
from pathlib import Path

import click
from msgspec import to_builtins

from tilecade.blocks.engine.events import CUT_OFF
from tilecade.blocks.formats import replay_file
from tilecade.cli.errors import warn
from tilecade.cli.output.reports import echo_table
from tilecade.net.bots.headless import Bots, find_host, results_of
from tilecade.net.bots.opponents import Command
from tilecade.net.protocol.client import Client
from tilecade.net.protocol.messages import Hello
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.net.transport.link import SocketLink
from tilecade.play.network.join_options import JoinOptions
from tilecade.store.files import StoreError
from tilecade.store.originals import rewrite_file


def play_bots(
    options: JoinOptions, url: str | None, bot: int | Command, matches: int | None, as_json: bool
) -> int:
    """Return the exit status."""
    link = SocketLink(url or find_host(bool(options.password), warn))
    hello = Hello(room=options.room, password=options.password, players=options.players, bot=True)
    client = Client(link, hello, time.monotonic())
    names = (*options.names, "Bot", "Bot")[: options.players]
    played, last_was_decided = 0, False
    bots = Bots(client, names, bot, matches)
    for match in bots.play():
        last_was_decided = all(game.ending != CUT_OFF for game in match.shown.games)
        if last_was_decided:
            played += 1
            _echo_results(match, as_json)
        if options.record_to:
            _record(match, options.record_to)
    if bots.forfeit:
        warn(bots.forfeit)
        return 1
    if not client.room:
        raise click.ClickException(client.farewell)
    if played != matches:
        warn(client.farewell)
    return 0 if last_was_decided else 1


def _echo_results(match: RemoteMatch, as_json: bool) -> None:
    results = results_of(match)
    if as_json:
        click.echo(json.dumps({"results": to_builtins(results)}))
    else:
        rows = [
            (str(each.place), each.name, str(each.level), str(each.lines), str(each.score))
            for each in sorted(results, key=lambda result: result.place)
        ]
        echo_table(("Place", "Name", "Level", "Lines", "Score"), rows)


def _record(match: RemoteMatch, path: Path) -> None:
    if (replay := match.replay()).is_empty:
        return
    try:
        warn(*rewrite_file(path, replay_file.encode(replay)))
    except StoreError as error:
        warn(str(error))
