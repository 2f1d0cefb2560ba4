"""`tilecade --version`"""

from importlib.util import find_spec

import click

from tilecade import __version__


def _print_version(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked:
        engine = find_spec("tilecade.chips.engine.base")
        assert engine and engine.origin
        form = "pure Python" if engine.origin.endswith((".py", ".pyc")) else "compiled"
        click.echo(f"tilecade {__version__} ({form})")
        context.exit()


version_option = click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the engines are compiled.",
)
