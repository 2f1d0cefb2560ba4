"""`tilecade blocks serve`"""

import logging
from ipaddress import ip_network
from pathlib import Path
from typing import Any

import click

from tilecade.cli.blocks.network.options import (
    host_options,
    make_match_options,
    password_option,
    read_password,
)
from tilecade.cli.errors import refusing
from tilecade.cli.output.spool import spooled_errors
from tilecade.desktop.guest_page import GuestPage
from tilecade.net.address import NetError
from tilecade.net.protocol.admission import Network
from tilecade.net.protocol.room import HostOptions
from tilecade.net.transport import server


@click.command()
@host_options
@password_option
@click.option(
    "--trusted-proxy",
    "proxies",
    type=ip_network,
    multiple=True,
    metavar="ADDRESS",
    help="Believe X-Forwarded-For from this IP address or network, as from this machine.",
)
def serve(
    bind: str | None,
    port: int,
    start_at: int | None,
    password_file: Path | None,
    proxies: tuple[Network, ...],
    **choices: Any,
) -> None:
    """Run a server with many rooms and no screen."""
    settings = HostOptions(
        make_match_options(**choices),
        start_at or 0,
        dedicated=True,
        password=read_password(password_file),
    )
    with refusing(NetError), spooled_errors():
        handler = logging.StreamHandler()
        handler.setFormatter(server.PlainFormatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
        server.log.addHandler(handler)
        server.log.setLevel(logging.INFO)
        page = GuestPage()
        page.check()
        server.serve(settings, bind, port, proxies, page)
