"""The `tilecade chips` commands for those who make levels."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tilecade.chips.errors import FormatError
from tilecade.cli.faces import warn
from tilecade.text import plain

if TYPE_CHECKING:
    from tilecade.chips.pack import Pack

_TEXT_SUFFIX = ".toml"
_DAT_SUFFIXES = (".dat", ".ccl")


@click.command()
@click.argument("source", metavar="IN")
@click.argument("target", metavar="OUT", type=Path)
def convert(source: str, target: Path) -> None:
    """Write a pack as text, or as a DAT.

    IN is a DAT, CCL, DAC or TOML file, or the name of a pack. OUT ends in .toml, .dat or .ccl,
    which says what to write.
    """
    from tilecade.store.files import StoreError, real_path, write_atomically
    from tilecade.store.library import find_pack

    suffix = target.suffix.lower()
    if suffix not in (_TEXT_SUFFIX, *_DAT_SUFFIXES):
        raise click.ClickException(f"{target}: OUT should end in .toml, .dat or .ccl")
    try:
        pack = find_pack(source)
    except FormatError as error:
        raise click.ClickException(str(error)) from error
    if pack.path and real_path(pack.path) == real_path(target):
        raise click.ClickException(f"{target}: OUT is the same file as IN")
    try:
        data, warnings = _as_text(pack) if suffix == _TEXT_SUFFIX else _as_dat(pack)
        write_atomically(target, data)
    except FormatError as error:
        raise click.ClickException(f"cannot write {target}: {error}") from error
    except StoreError as error:
        raise click.ClickException(str(error)) from error
    click.echo(plain(f"Wrote {_counted(len(pack.levels), 'level')} to {target}."))
    warn(*pack.warnings)
    warn(*(f"{target}: {each}" for each in warnings if not _was_said(each, pack)))


def _as_text(pack: "Pack") -> tuple[bytes, list[str]]:
    from tilecade.chips.formats.text import encode_text

    # A pack that is named after its file goes on being so.
    has_own_name = pack.path is not None and pack.name != pack.path.stem
    return encode_text(pack if has_own_name else replace(pack, name="")), []


def _as_dat(pack: "Pack") -> tuple[bytes, list[str]]:
    from tilecade.chips.formats.dat import decode_dat, encode_dat
    from tilecade.chips.pack import Story

    data = encode_dat(pack)
    warnings = list(decode_dat(data).warnings)
    extras = {
        _counted(len(pack.solutions), "run"): bool(pack.solutions),
        "the story and credits": pack.story != Story(),
        "the last level's number": pack.last_level is not None,
        "play without passwords": not pack.use_passwords,
    }
    if left := [extra for extra, present in extras.items() if present]:
        warnings.append(f"left behind, as a DAT has no place for it: {', '.join(left)}")
    return data, warnings


def _was_said(warning: str, pack: "Pack") -> bool:
    return any(said.endswith(warning) for said in pack.warnings)


def _counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
