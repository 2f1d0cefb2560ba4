"""Problems, as one line each on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from tilecade.text import plain


def warn(*problems: str) -> None:
    for problem in problems:
        click.echo(f"tilecade: {plain(problem)}", err=True)


@contextmanager
def refusing(*errors: type[Exception]) -> Iterator[None]:
    """Turn these errors into one line and exit status 2."""
    try:
        yield
    except errors as error:
        raise click.ClickException(str(error)) from error
