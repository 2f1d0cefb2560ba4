"""Opening packs and solutions as people have them. A file is known by its content, not its name."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats import dat, route, tws
from tilecade.chips.formats.ansi import name_from_ansi
from tilecade.chips.formats.dac import Dac, decode_dac, is_dac
from tilecade.chips.formats.text import decode_text
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.route import Route
from tilecade.chips.model.solution import SolutionSet
from tilecade.textfiles.encoding import decode
from tilecade.textfiles.limits import read_limited

_MEGABYTE = 1 << 20
MOST_PACK_BYTES = 16 * _MEGABYTE
MOST_TWS_BYTES = 4 * _MEGABYTE
MOST_CCX_BYTES = 2 * _MEGABYTE
_SAMPLE_BYTES = 1 << 16  # enough to tell what a text file is

# The original game's pack has no DAC to say that its last five levels are a bonus.
_ORIGINAL_NAME, _ORIGINAL_LEVELS, _ORIGINAL_LAST_LEVEL = "chips", 149, 144

_DAT_STARTS = tuple(dat.MAGICS.values())
_KINDS = {
    _DAT_STARTS: "a pack of levels",
    (tws.MAGIC,): "a TWS file of solutions",
    (b"\xac\xaa\x03",): "a PGChips pack, whose ice blocks neither ruleset has",
    (b"CC2M",): "a Chip's Challenge 2 level",
    (b"PK\x03\x04", b"\x1f\x8b", b"7z\xbc\xaf", b"Rar!"): "an archive, to be unpacked first",
    (b"MZ",): "a Windows program",
}
_TEXT_KINDS = {
    ("<levelset",): "a CCX file of story text",
    ("<!doctype html", "<html", "<head", "<body"): "an HTML page, perhaps from a failed download",
    ("{",): "a JSON file, such as a route",
    ('game "',): "a Chip's Challenge 2 script",
}
_LEVEL_HEADING = re.compile(r"(?:^|\r)[ \t]*\[\[?[ \t]*level", re.IGNORECASE | re.MULTILINE)


def open_pack(path: str | os.PathLike[str], *, with_story: bool = True) -> Pack:
    """Open a DAT, CCL, DAC or TOML file. Its warnings, like a FormatError, name the file."""
    path = Path(path)
    with _named_in_errors(path):
        data = _read(path, MOST_PACK_BYTES)
        if data.startswith(_DAT_STARTS):
            pack = _dat_pack(path, data, with_story)
        elif _is_text_form(data):
            pack = decode_text(data)
        elif not _kind_of(data) and is_dac(data[:_SAMPLE_BYTES]):
            pack = _dac_pack(path, decode_dac(data), with_story)
        elif not _kind_of(data) and path.suffix.lower() == ".toml":
            pack = decode_text(data)  # for its account of what is wrong
        else:
            raise _wrong_kind(data, "a DAT, CCL, DAC or TOML file")
    return replace(pack, name=pack.name or path.stem, path=path)


def read_solutions(path: str | os.PathLike[str]) -> SolutionSet:
    """Open a TWS. Its warnings, like a FormatError, are lines that name the file."""
    if isinstance(runs := read_run_file(Path(path)), Route):
        raise FormatError(f"{path}: it is not a TWS file, but a route")
    return runs


def read_run_file(path: Path) -> SolutionSet | Route:
    with _named_in_errors(path):
        data = _read(path, MOST_TWS_BYTES)
        if not data.startswith(tws.MAGIC):
            if route.is_route(data[:_SAMPLE_BYTES]):
                return route.decode_route(data)
            is_route = path.suffix.lower() in route.SUFFIXES
            raise _wrong_kind(data, "a route file" if is_route else "a TWS file")
        runs = tws.decode_tws(data)
    return replace(runs, warnings=tuple(f"{path}: {warning}" for warning in runs.warnings))


def _dat_pack(path: Path, data: bytes, with_story: bool) -> Pack:
    pack = dat.decode_dat(data)
    pack = replace(pack, warnings=tuple(f"{path}: {warning}" for warning in pack.warnings))
    if (_folded(path.stem), len(pack.levels)) == (_ORIGINAL_NAME, _ORIGINAL_LEVELS):
        pack = replace(pack, last_level=_ORIGINAL_LAST_LEVEL)
    return _add_story(pack, path) if with_story else pack


def _dac_pack(path: Path, dac: Dac, with_story: bool) -> Pack:
    dat_path = find_dat(path.parent, dac)
    with _named_in_errors(dat_path):
        data = _read(dat_path, MOST_PACK_BYTES)
        if not data.startswith(_DAT_STARTS):
            raise _wrong_kind(data, "a DAT or CCL file")
        pack = _dat_pack(dat_path, data, with_story)
    if dac.fix_lynx:
        pack = _warned(pack, f"{path}: fixlynx is not supported, so the levels are as in the DAT")
    return replace(
        pack,
        ruleset=dac.ruleset or pack.ruleset,
        last_level=dac.last_level or pack.last_level,
        use_passwords=dac.use_passwords,
    )


def find_dat(folder: Path, dac: Dac) -> Path:
    """Tile World keeps DACs in a folder `sets` and DATs in `data`, beside it."""
    real = folder.resolve()
    data_folders = [*_named(real.parent, "data"), *_named(folder, "data")]
    data_first = _folded(real.name) == "sets" and not dac.file_in_sets_folder
    places = [*data_folders, folder] if data_first else [folder, *data_folders]
    for written, name in zip(dac.paths, dac.file_names, strict=True):
        as_written = [Path(written)] if written != name else []  # Tile World opens a path as it is
        for path in [*as_written, *(path for place in places for path in _named(place, name))]:
            if os.path.isfile(path):  # noqa: PTH113 (Path's raises for a name that is too long)
                return path
    raise FormatError(f"its DAT, {dac.file}, is neither beside it nor in a data folder")


def _add_story(pack: Pack, dat_path: Path) -> Pack:
    found = [path for path in _named(dat_path.parent, f"{dat_path.stem}.ccx") if path.is_file()]
    if not found or found[0] == dat_path:
        return pack
    from tilecade.chips.formats.ccx import decode_ccx  # takes 9 ms; many packs have no CCX

    try:
        with _named_in_errors(found[0]):
            data = _read(found[0], MOST_CCX_BYTES)
            return replace(pack, story=decode_ccx(data, [level.number for level in pack.levels]))
    except FormatError as error:
        return _warned(pack, f"{error}; the story is left out")


def _warned(pack: Pack, warning: str) -> Pack:
    return replace(pack, warnings=(*pack.warnings, warning))


def _named(folder: Path, name: str) -> list[Path]:
    """Return what has this name however it is spelled, with an exact match first."""
    wanted = _folded(name)
    try:
        alike = [path for path in folder.iterdir() if _folded(path.name) == wanted]
    except OSError:
        return []
    return sorted(alike, key=lambda path: (path.name != name, path.name))


def _folded(name: str) -> str:
    """Forget case, how accents are composed, and whether an old archive left the name in ANSI."""
    return unicodedata.normalize("NFD", name_from_ansi(name)).casefold()


@contextmanager
def _named_in_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from error
    except OSError as error:
        raise FormatError(f"{path}: {error.strerror}") from error


def _read(path: Path, most_bytes: int) -> bytes:
    data = read_limited(path, most_bytes)
    if not data:
        raise FormatError("it is empty")
    return data


def _kind_of(data: bytes) -> str:
    text = decode(data[:_SAMPLE_BYTES]).text.lstrip().lower()
    kinds = [kind for starts, kind in _KINDS.items() if data.startswith(starts)]
    kinds += [kind for starts, kind in _TEXT_KINDS.items() if text.startswith(starts)]
    return kinds[0] if kinds else ""


def _is_text_form(data: bytes) -> bool:
    return not _kind_of(data) and bool(_LEVEL_HEADING.search(decode(data[:_SAMPLE_BYTES]).text))


def _wrong_kind(data: bytes, wanted: str) -> FormatError:
    kind = "a pack of levels as text" if _is_text_form(data) else _kind_of(data)
    kind = kind or ("a DAC file" if is_dac(data[:_SAMPLE_BYTES]) else "")
    return FormatError(f"it is not {wanted}, but {kind}" if kind else f"it is not {wanted}")
