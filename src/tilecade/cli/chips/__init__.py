"""`tilecade chips ...`"""

import click

from tilecade.cli.groups import LazyCommand, OrderedGroup

_COMMANDS = [
    LazyCommand("play", "chips.play:play", "Go straight into a level."),
    LazyCommand("packs", "chips.library:packs", "List the known packs, and the levels won."),
    LazyCommand("add", "chips.library:add", "Add packs: files, zips, folders or URLs."),
    LazyCommand("rename", "chips.library:rename", "Rename a pack that you added."),
    LazyCommand(
        "remove", "chips.library:remove", "Remove a pack that you added. Your progress stays."
    ),
    LazyCommand("scores", "chips.scores:scores", "Print your times and scores in a pack."),
    LazyCommand("replay", "chips.play:replay", "Watch the runs of a TWS file."),
    LazyCommand(
        "import", "chips.exchange:import_", "Add the wins of TWS and route files to your progress."
    ),
    LazyCommand(
        "adopt", "chips.library:adopt", "Import all the solutions that Tile World has saved."
    ),
    LazyCommand(
        "export", "chips.exchange:export", "Write your best runs to a TWS file, or as routes."
    ),
    LazyCommand("verify", "chips.verify:verify", "Play recorded runs, and say how each ends."),
    LazyCommand("edit", "chips.edit:edit", "Draw, try, check and solve levels, in a window."),
    LazyCommand("check", "chips.check:check", "Look for mistakes in a pack's levels."),
    LazyCommand("solve", "chips.solve:solve", "Search for a way to win each level."),
    LazyCommand("improve", "chips.improve:improve", "Make winning runs faster."),
    LazyCommand("convert", "chips.convert:convert", "Write a pack as text, or as a DAT."),
    LazyCommand(
        "publish", "chips.publish:publish", "Write a pack as a web site, to share as a link."
    ),
    LazyCommand(
        "render",
        "chips.render.command:render",
        "Draw a level as a PNG, or a run of it as an animated GIF.",
    ),
]


@click.group(cls=OrderedGroup, commands=_COMMANDS)
def chips() -> None:
    """The puzzle game.

    PACK is a DAT, CCL, DAC or TOML file, or a name that `tilecade chips packs` lists.
    """
