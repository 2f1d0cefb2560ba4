"""`tilecade blocks verify`"""

from dataclasses import asdict
from pathlib import Path

import click

from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.replay import Replay
from tilecade.cli.blocks.options import FILE
from tilecade.cli.output.reports import echo_table
from tilecade.play.blocks.figures import stopwatch
from tilecade.text import fit_name, plain
from tilecade.textfiles.limits import read_limited


@click.command()
@click.argument("file", type=FILE)
@click.pass_context
def verify(context: click.Context, file: Path) -> None:
    """Play a replay's inputs again, and check the result that it claims."""
    recorded = read_replay(file)
    setup, (results, faults) = recorded.setup, recorded.audit()
    names = [fit_name(player.name) for player in setup.players]
    click.echo(
        f"{setup.rules.name} {setup.mode.name}, seed {setup.seed}"
        + ", played by a program" * setup.scripted
    )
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


def read_replay(path: Path) -> Replay:
    try:
        return replay_file.decode(read_limited(path, replay_file.MOST_BYTES))
    except OSError as error:
        raise click.ClickException(f"{path}: {error.strerror}") from error
    except replay_file.ReplayError as error:
        raise click.ClickException(f"{path}: {error}") from error
