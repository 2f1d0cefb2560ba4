"""`tilecade chips play` and `replay`"""

from pathlib import Path

import click

from tilecade.chips.errors import UnplayableError
from tilecade.chips.runs.start import start_engine
from tilecade.cli.chips.inputs import (
    RULES,
    label,
    level_index,
    matched_runs,
    pack_named,
    refusal,
    ruleset_for,
)
from tilecade.cli.faces import new_app, shown
from tilecade.cli.options import ui_option
from tilecade.play.chips.menus.importing import is_offer_due
from tilecade.play.chips.menus.levels import LevelsMenu, RunsMenu
from tilecade.play.chips.menus.packs import PacksMenu
from tilecade.play.chips.pack_level import open_level, watch
from tilecade.play.chips.playthrough import Playthrough
from tilecade.play.home import Home


@click.command()
@click.argument("name", metavar="[PACK]", default="builtin")
@click.option("--level", "number", type=int, metavar="N", help="[default: the next one to win]")
@click.option("--rules", type=RULES, help="[default: those last used with the pack]")
@ui_option
def play(name: str, number: int | None, rules: str | None, ui: str | None) -> None:
    """Go straight into a level.

    Two packs ship with tilecade: builtin, which is the default, and workshop.
    """
    pack = pack_named(name)
    ruleset = ruleset_for(pack, rules)
    with new_app() as app:
        playthrough = Playthrough(app, pack, ruleset) if rules else Playthrough.resumed(app, pack)
        index = playthrough.next_to_play() if number is None else level_index(pack, number)
        _check_playable(playthrough, index)
        with shown(app, ui):
            app.push(Home(app))
            app.push(PacksMenu(app))
            if is_offer_due(app):
                app.notify("Tile World's saved solutions can be imported from the list of packs.")
            app.push(LevelsMenu(playthrough))
            open_level(playthrough, index)


@click.command()
@click.argument("name", metavar="PACK")
@click.argument("tws", type=Path)
@click.option("--level", "number", type=int, metavar="N", help="Go straight to this level's run.")
@ui_option
def replay(name: str, tws: Path, number: int | None, ui: str | None) -> None:
    """Watch the runs of a TWS file."""
    pack = pack_named(name)
    index = None if number is None else level_index(pack, number)
    runs = matched_runs(pack, tws)
    with new_app() as app:
        playthrough = Playthrough(app, pack, runs[0][1].ruleset)
        if index is not None:
            if pack.levels[index] not in dict(runs):
                raise click.ClickException(f"{tws}: it holds no run of {pack.levels[index].label}")
            _check_playable(playthrough, index)
        with shown(app, ui):
            app.push(RunsMenu(playthrough, runs))
            if index is not None:
                watch(playthrough, index, dict(runs)[pack.levels[index]])


def _check_playable(playthrough: Playthrough, index: int) -> None:
    level = playthrough.pack.levels[index]
    try:
        start_engine(level, playthrough.ruleset)
    except UnplayableError as error:
        raise click.ClickException(
            f"{label(playthrough.pack)}: {refusal(level, str(error))}"
        ) from error
