"""`tilecade chips convert`"""

from dataclasses import replace
from pathlib import Path

import click

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dat import decode_dat, encode_dat
from tilecade.chips.formats.text import encode_text
from tilecade.chips.model.pack import Pack
from tilecade.cli.errors import warn
from tilecade.store.editing.pack_files import holds_levels_of, save_dat, with_kept_runs
from tilecade.store.files import StoreError
from tilecade.store.originals import replace_file
from tilecade.store.packs.library import find_pack
from tilecade.text import counted, plain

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
    suffix = target.suffix.lower()
    if suffix not in (_TEXT_SUFFIX, *_DAT_SUFFIXES):
        raise click.ClickException(f"{target}: OUT should end in .toml, .dat or .ccl")
    try:
        pack = with_kept_runs(find_pack(source))
    except FormatError as error:
        raise click.ClickException(str(error)) from error
    if pack.path and holds_levels_of(target, pack.path):
        raise click.ClickException(f"{target}: OUT is the same file as IN")
    try:
        notes = _write_text(pack, target) if suffix == _TEXT_SUFFIX else _write_dat(pack, target)
    except FormatError as error:
        raise click.ClickException(f"cannot write {target}: {error}") from error
    except StoreError as error:
        raise click.ClickException(str(error)) from error
    click.echo(plain(f"Wrote {counted(len(pack.levels), 'level')} to {target}."))
    warn(*pack.warnings, *notes)


def _write_text(pack: Pack, target: Path) -> list[str]:
    # A name that only repeats the file's is not written, so the new file names the pack.
    has_own_name = pack.path is not None and pack.name != pack.path.stem
    return replace_file(target, encode_text(pack if has_own_name else replace(pack, name="")))


def _write_dat(pack: Pack, target: Path) -> list[str]:
    warnings = decode_dat(encode_dat(pack)).warnings
    notes = save_dat(pack, target, keep_old=True, is_output=True)
    return [*(f"{target}: {each}" for each in warnings if not _was_said(each, pack)), *notes]


def _was_said(warning: str, pack: Pack) -> bool:
    return any(said.endswith(warning) for said in pack.warnings)
