"""`tilecade chips render`"""

from pathlib import Path

import click

from tilecade.chips.model.level import Level
from tilecade.cli.chips.inputs import RULES, level_index, pack_named
from tilecade.cli.errors import refusing, warn
from tilecade.pixels.chips.builtin import CELL
from tilecade.pixels.chips.pictures import as_png, picture_of_level
from tilecade.store.files import StoreError
from tilecade.store.originals import replace_file
from tilecade.text import plain


@click.command()
@click.argument("name", metavar="PACK")
@click.option("--level", "number", type=int, metavar="N", help="[default: the first]")
@click.option("--out", type=Path, required=True, metavar="FILE", help="Ends in .png or .gif.")
@click.option("--solution", "tws", type=Path, metavar="TWS", help="Where a GIF's run comes from.")
@click.option("--rules", type=RULES, help="Those of a GIF's run.")
@click.option(
    "--scale",
    type=click.IntRange(1, 8),
    default=2,
    show_default=True,
    metavar="N",
    help="A tile is 16 pixels times this.",
)
@click.option("--whole-map", is_flag=True, help="In a GIF, instead of the player's 9 x 9 cells.")
def render(
    name: str,
    number: int | None,
    out: Path,
    tws: Path | None,
    rules: str | None,
    scale: int,
    whole_map: bool,
) -> None:
    """Draw a level as a PNG, or a run of it as an animated GIF.

    Without --solution, the run is the fastest win among the pack's and your own.
    """
    suffix = out.suffix.lower()
    if suffix not in (".png", ".gif"):
        raise click.ClickException(f"{out}: FILE should end in .png or .gif")
    if tws and suffix == ".png":
        raise click.ClickException(f"{out}: to show a run, FILE should end in .gif")
    pack = pack_named(name, with_story=False)
    level = pack.levels[0 if number is None else level_index(pack, number)]
    if suffix == ".png":
        data, remark = _png(level, scale), ""
    else:
        from tilecade.cli.chips.render import gif  # 70 ms, which a PNG is spared

        run = gif.run_from(tws, pack, level, rules) if tws else gif.best_run(pack, level, rules)
        data, remark = gif.draw(level, run, scale, whole_map)
    with refusing(StoreError):
        warn(*replace_file(out, data))
    click.echo(plain(f"Drew {level.label} to {out}{remark}."))


def _png(level: Level, scale: int) -> bytes:
    if level.damage:
        raise click.ClickException(f"{level.label} cannot be drawn: {level.damage}")
    return as_png(picture_of_level(level, CELL * scale))
