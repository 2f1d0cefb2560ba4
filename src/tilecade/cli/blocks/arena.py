"""`tilecade blocks arena`"""

import json
from collections.abc import Iterable
from contextlib import closing
from dataclasses import asdict, replace
from pathlib import Path

import click

from tilecade.blocks.arena.bout import MatchResult, Terms
from tilecade.blocks.arena.report import Report, report_of
from tilecade.blocks.arena.tournament import fixtures_for, results
from tilecade.blocks.engine.chance import SEEDS
from tilecade.blocks.engine.rules import Rules
from tilecade.cli.blocks.options import rules_option
from tilecade.cli.errors import refusing, warn
from tilecade.cli.output.reports import echo_table, with_progress
from tilecade.store.files import StoreError
from tilecade.store.originals import rewrite_file
from tilecade.text import plain

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("seats", nargs=-1, metavar="A B [C...]")
@click.option("--matches", type=int, default=20, show_default=True, help="For each pair.")
@click.option("--seed", type=click.IntRange(0, SEEDS - 1), default=1, show_default=True)
@rules_option
@click.option("--level", type=int, help="It matters only where pieces land at once.")
@click.option("--think", type=float, metavar="SECONDS", help="The time for each move.")
@click.option("--jobs", type=click.IntRange(1), help="Processes to use.  [default: all cores]")
@click.option("--replays", type=_FOLDER, help="Keep each match in this folder.")
@click.option("--logs", type=_FOLDER, help="Keep TBP transcripts and bots' standard error here.")
@click.option("--json", "as_json", is_flag=True, help="A line for each match, and a summary.")
def arena(
    seats: tuple[str, ...],
    matches: int,
    seed: int,
    rules: Rules,
    level: int | None,
    think: float | None,
    jobs: int | None,
    replays: Path | None,
    logs: Path | None,
    as_json: bool,
) -> None:
    """Play bots against each other, piece for piece.

    A seat is bot:STRENGTH, tbp:COMMAND or python:FILE:FUNCTION. Each plays each.
    """
    terms = Terms(seats, rules, level, think, replays is not None, logs)
    with refusing(ValueError, OSError):
        fixtures = fixtures_for(terms, matches, seed)
        if replays:
            replays.mkdir(parents=True, exist_ok=True)
        stream = results(terms, fixtures, jobs)
    with closing(stream):
        shown = stream if as_json else with_progress(stream, len(fixtures), "Playing")
        played = [_kept(match, replays, as_json) for match in shown]
    report = report_of(played, len(seats))
    _warn_of_forfeits(played)
    if as_json:
        standings = list(map(asdict, report.standings))
        click.echo(json.dumps({"wins": report.wins, "draws": report.draws, "seats": standings}))
    else:
        _echo_standings(report)


def _kept(match: MatchResult, replays: Path | None, as_json: bool) -> MatchResult:
    if replays and match.replay:
        with refusing(StoreError):
            rewrite_file(replays / f"{match.number}.json", match.replay)
    if as_json:
        click.echo(json.dumps({k: v for k, v in asdict(match).items() if k != "replay"}))
    return replace(match, replay=None)


def _warn_of_forfeits(matches: Iterable[MatchResult]) -> None:
    """Only a seat's first is told, since a faulty bot fails in every match."""
    told = set()
    for match in matches:
        for seat, name, reason in zip(match.seats, match.names, match.forfeits, strict=True):
            if reason and seat not in told:
                told.add(seat)
                warn(f"match {match.number}: {name} forfeits: {reason}")
                warn(*(f"  {line}" for line in match.last_lines))


def _echo_standings(report: Report) -> None:
    rows = [
        (
            plain(each.name),
            *map(str, (each.wins, each.draws, each.losses)),
            f"{each.share:.0%}",
            "{:.0%} to {:.0%}".format(*each.interval),
            f"{each.attack_a_piece:.2f}",
            f"{1000 * each.cpu_a_move:.1f}",
            f"{each.rating:+}",
        )
        for each in report.standings
    ]
    counts = ("Seat", "Won", "Drawn", "Lost", "Share", "95% interval")
    echo_table((*counts, "Attack/piece", "ms/move", "Rating"), rows)
