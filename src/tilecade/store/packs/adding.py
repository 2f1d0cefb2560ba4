"""Putting packs into the player's folder, under names of our own making."""

import os
import re
import tempfile
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.dac import Dac
from tilecade.chips.formats.files import open_pack
from tilecade.chips.model.pack import Pack
from tilecade.store.files import StoreError, cause, locked, write_atomically
from tilecade.store.originals import contents_of, replace_file
from tilecade.store.packs.added_runs import Recipient, keep_runs
from tilecade.store.packs.companions import (
    Companions,
    files_in,
    folded,
    free_name,
    group,
    read_dac_bytes,
    same_settings,
)
from tilecade.store.packs.sources import Candidate, Contents

_LONGEST_NAME = 48  # in characters, each of up to four bytes
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\w|lpt\w) *(\.|$)", re.IGNORECASE)


@dataclass
class Kept:
    """What became of a candidate."""

    levels: Path
    pack: Pack
    # The files that open it (its DACs, or else the levels), each with whether it is a new pack.
    openers: dict[Path, bool] = field(default_factory=dict)
    updated: defaultdict[Path, list[str]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)


def keep_packs(contents: Contents, folder: Path, reserved: str) -> list[Kept]:
    """Keep those that open, and add the rest to `contents.left_out`. At least one must."""
    opened, faults = [], []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for label, candidate in contents.candidates.items():
            try:
                opened.append((candidate, _open(candidate)))
            except FormatError as error:
                faults.append(f"{label}: {error}")
        if not opened:
            raise contents.refusal(faults)
        with locked(folder):
            kept = [
                (candidate, _keep(candidate, pack, folder, reserved)) for candidate, pack in opened
            ]
    except OSError as error:
        raise StoreError(f"cannot save in {folder}: {cause(error)}") from error
    recipients = [
        Recipient(
            each.levels, each.pack, (candidate.file_name.stem, *dict(candidate.dacs)), each.notes
        )
        for candidate, each in kept
    ]
    contents.left_out += faults + keep_runs(contents.runs, recipients)
    if contents.has_sequel_levels:
        contents.left_out.append("the Chip's Challenge 2 levels: tilecade does not play them")
    return [each for _, each in kept]


def _open(candidate: Candidate) -> Pack:
    with tempfile.TemporaryDirectory() as trial:  # not among the packs, where a kill would leave it
        opener = path = Path(trial, f"pack{_suffix(candidate)}")
        path.write_bytes(candidate.levels)
        if candidate.dacs:
            (opener := path.with_suffix(".dac")).write_bytes(dac_for(path, candidate.dacs[0][1]))
        try:
            return open_pack(opener, with_story=False)
        except FormatError as error:
            raise FormatError(str(error).rpartition(f"{path}: ")[2]) from error


def _keep(candidate: Candidate, pack: Pack, folder: Path, reserved: str) -> Kept:
    """Levels that are there already are not doubled, but their companions are updated."""
    taken = {reserved, *(folded(path.stem) for path in folder.iterdir())}
    if twin := _same_pack_in(candidate, folder):
        levels = twin.levels
    else:
        levels = folder / (
            free_name(safe_name(candidate.file_name.stem), taken) + _suffix(candidate)
        )
        write_atomically(levels, candidate.levels)
        taken.add(folded(levels.stem))
    kept, dacs = Kept(levels, pack), dict(twin.dacs if twin else {})
    for name, dac in candidate.dacs:
        is_namesake = folded(name) == folded(candidate.file_name.stem)
        path = _place_for(dac, levels.stem if is_namesake else safe_name(name), kept, dacs, taken)
        kept.openers[path] = not twin or bool(dacs and path not in dacs)
        if not (path in dacs and same_settings(dacs[path], dac)):
            kept.notes += replace_file(path, dac_for(levels, dac), is_output=False)
            kept.updated[path].append("DAC")
        dacs[path] = dac
        taken.add(folded(path.stem))
    if not candidate.dacs:
        kept.openers = dict.fromkeys(dacs or [levels], not twin)
    story = twin.story if twin and twin.story else levels.with_suffix(".ccx")
    if candidate.story and candidate.story != contents_of(story):
        kept.notes += replace_file(story, candidate.story, is_output=False)
        for path in kept.openers:
            kept.updated[path].append("story")
    return kept


def _same_pack_in(candidate: Candidate, folder: Path) -> Companions[Path] | None:
    for pack in group(files_in(folder), read_dac_bytes):
        path = pack.levels
        if path.stat().st_size == len(candidate.levels) and path.read_bytes() == candidate.levels:
            return pack
    return None


def _place_for(dac: Dac, name: str, kept: Kept, dacs: dict[Path, Dac], taken: set[str]) -> Path:
    """Choose among the pack's `dacs` the one of this name, or one like it, or else a new file."""
    earlier = {folded(path.stem): path for path in dacs if path not in kept.openers}
    own = set(earlier)
    if not os.path.lexists(kept.levels.with_suffix(".dac")):
        own.add(folded(kept.levels.stem))
    name = free_name(name, taken - own)
    alike = (path for path in earlier.values() if same_settings(dacs[path], dac))
    return earlier.get(folded(name)) or next(alike, kept.levels.with_name(f"{name}.dac"))


def dac_for(levels: Path, dac: Dac) -> bytes:
    lines = [
        f"file={levels.name}",
        f"ruleset={dac.ruleset.value}" if dac.ruleset else "",
        f"lastlevel={dac.last_level}" if dac.last_level else "",
        "" if dac.use_passwords else "usepasswords=n",
        "fixlynx=y" if dac.fix_lynx else "",
    ]
    return "".join(f"{line}\n" for line in lines if line).encode(errors="surrogateescape")


def _suffix(candidate: Candidate) -> str:
    return ".toml" if candidate.file_name.suffix.lower() == ".toml" else ".dat"


def safe_name(name: str) -> str:
    """Return a name that no system takes for a path or a device, and no command for an option."""
    letters = re.sub(r"[^\w .,'()+&!-]", "_", unicodedata.normalize("NFC", name))
    name = letters[:_LONGEST_NAME].strip(" .-") or "pack"
    return f"_{name}" if _WINDOWS_DEVICE.match(name) else name
