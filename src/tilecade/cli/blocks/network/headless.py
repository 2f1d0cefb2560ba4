"""Bots that join a game with no screen, and their results."""

import json
import time
from pathlib import Path

import click
from msgspec import to_builtins

from tilecade.blocks.formats import replay_file
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.blocks.tbp.programs import name_of
from tilecade.cli.errors import warn
from tilecade.cli.output.reports import echo_table
from tilecade.net.bots.headless import Bots, find_host
from tilecade.net.bots.opponents import BotSeat
from tilecade.net.protocol.client import Client
from tilecade.net.protocol.messages import Hello, Result
from tilecade.net.protocol.remote import RemoteMatch
from tilecade.net.transport.link import SocketLink
from tilecade.play.network.join_options import JoinOptions
from tilecade.store.files import StoreError
from tilecade.store.originals import rewrite_file


def play_bots(
    options: JoinOptions, url: str | None, bot: BotSeat, matches: int | None, as_json: bool
) -> int:
    """Return the exit status."""
    own_name = "" if options.names or isinstance(bot.bot, int) else name_of(bot.bot, usual_rules())
    link = SocketLink(url or find_host(bool(options.password), warn))
    names = (*options.names, own_name or "Bot", "Bot")[: options.players]
    hello = Hello(
        room=options.room,
        password=options.password,
        players=options.players,
        bot=True,
        name=names[0],
    )
    client = Client(link, hello, time.monotonic())
    played, last_was_decided = 0, False
    bots = Bots(client, names, bot, matches)
    for match in bots.play():
        was_closed = client.match is match and client.results and client.results.closing
        last_was_decided = match.results is not None and not was_closed
        if match.results:
            played += last_was_decided
            _echo_results(match.results, as_json)
        if options.record_to:
            _record(match, options.record_to)
    if bots.forfeit:
        warn(bots.forfeit, *(f"  {line}" for line in bots.last_lines))
        return 1
    if not client.room:
        raise click.ClickException(client.farewell)
    if played != matches:
        warn(client.farewell)
    return 0 if last_was_decided else 1


def _echo_results(results: list[Result], as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps({"results": to_builtins(results)}))
    else:
        rows = [
            tuple(map(str, (each.place, each.name, each.level, each.lines, each.score, each.wins)))
            for each in sorted(results, key=lambda result: result.place)
        ]
        echo_table(("Place", "Name", "Level", "Lines", "Score", "Wins"), rows)


def _record(match: RemoteMatch, path: Path) -> None:
    if (replay := match.replay()).is_empty:
        return
    try:
        warn(*rewrite_file(path, replay_file.encode(replay)))
    except StoreError as error:
        warn(str(error))
