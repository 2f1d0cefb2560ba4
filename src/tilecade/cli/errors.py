"""Turning a library's error into one line and exit status 2."""

from collections.abc import Iterator
from contextlib import contextmanager

import click


@contextmanager
def refusing(*errors: type[Exception]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise click.ClickException(str(error)) from error
