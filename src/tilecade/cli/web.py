"""`tilecade web`"""

import socket
import sys
import webbrowser
from pathlib import Path
from threading import Thread

import click

from tilecade.cli.errors import refusing
from tilecade.site import install, runtime
from tilecade.site.files import site_files
from tilecade.site.folder import write_site
from tilecade.site.sources import Files
from tilecade.store.files import StoreError, cause
from tilecade.text import plain

_LOOPBACK = "127.0.0.1"
_PORT = 7780


@click.group(invoke_without_command=True, subcommand_metavar="[fetch]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=_PORT,
    show_default=True,
    help="The browser keeps scores and progress apart for each port.",
)
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option("--out", metavar="FOLDER", type=Path, help="Write a static site, and serve nothing.")
@click.pass_context
def web(context: click.Context, port: int, no_open: bool, out: Path | None) -> None:
    """Play in a browser, or write the games as a web site."""
    if context.invoked_subcommand:
        return
    with refusing(StoreError):
        offer_runtime()
        files = site_files({"way": "everything"})
    if out is not None:
        write_and_tell(files, out, "both games")
        return
    from tilecade.site.server import serve  # aiohttp: 200 ms

    try:
        listener = socket.create_server((_LOOPBACK, port))
    except OSError as error:
        why = cause(error).partition(" (while")[0]
        raise click.ClickException(f"cannot use port {port}: {why}; see --port") from error
    with listener:
        address = f"http://{_LOOPBACK}:{listener.getsockname()[1]}/"
        click.echo(f"Play at {address} (Ctrl-C stops it).")
        if not no_open:  # some browsers' commands return only when they are closed
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        serve(files, listener)


@web.command()
@click.option(
    "--from",
    "base",
    metavar="URL",
    default=install.CDN,
    help="A mirror of Pyodide's files.  [default: jsDelivr]",
)
def fetch(base: str) -> None:
    """Download Python for the browser, once."""
    with refusing(StoreError):
        try:
            folder = runtime.find_runtime()
        except runtime.NoRuntimeError:
            folder = _fetch(base)
        else:
            if folder != runtime.IN_PACKAGE:
                install.prepare(folder)  # for this version of tilecade
    click.echo(plain(f"Python for the browser is in {folder}."))


def offer_runtime() -> None:
    """If it is missing, ask on a terminal whether to fetch it. May raise StoreError."""
    try:
        runtime.find_runtime()
    except runtime.NoRuntimeError:
        question = "The page needs Python for the browser: 14 MB, from jsDelivr and pip. Fetch it?"
        can_ask = sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()
        if not (can_ask and click.confirm(question, default=True, err=True)):
            raise
        _fetch(install.CDN)


def write_and_tell(files: Files, folder: Path, what: str) -> None:
    with refusing(StoreError):
        write_site(files, folder)
    megabytes = sum(map(len, files.values())) / 1e6
    click.echo(plain(f"Wrote {what} to {folder}, as a site of {megabytes:.1f} MB."))
    click.echo("Put it on a web host, or try it from inside: python3 -m http.server -b 127.0.0.1")


def _fetch(base: str) -> Path:
    from tilecade.store.packs.download import download  # aiohttp: 200 ms

    click.echo(f"Fetching Pyodide {runtime.PYODIDE_VERSION} and msgspec...", err=True)
    install.fetch(folder := runtime.fetched_folder(), download, base)
    return folder
