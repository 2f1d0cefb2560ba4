"""The CCX and DAC files of a DAT. They know levels by place, so a save must bring them along."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from tilecade.chips.errors import FormatError
from tilecade.chips.formats.ccx import decode_ccx
from tilecade.chips.formats.ccx_writer import encode_ccx
from tilecade.chips.formats.dac import Dac, decode_dac
from tilecade.chips.formats.files import find_dat, open_pack
from tilecade.chips.model.level import Level
from tilecade.chips.model.pack import Pack, Story
from tilecade.store.files import real_path
from tilecade.store.originals import contents_of, replace_file
from tilecade.store.packs.companions import files_in, folded, free_name, read_dac_bytes
from tilecade.textfiles.encoding import decode


def ccx_of(dat: Path) -> Path:
    """Return the one that there is, or else the one that there would be."""
    exact = dat.with_suffix(".ccx")
    found = [path for path in files_in(dat.parent) if folded(path.name) == folded(exact.name)]
    return found[0] if found and exact not in found else exact


def dacs_of(dat: Path) -> dict[Path, Dac]:
    folder, found = real_path(dat.parent), {}
    above = [folder.parent, folder.parent / "sets"] if folded(folder.name) == "data" else []
    for path in files_in(folder, *above):
        if path.suffix.lower() == ".dac":
            with suppress(OSError, FormatError):
                dac = decode_dac(read_dac_bytes(path))
                is_named = folded(dat.name) in map(folded, dac.file_names)
                if is_named and find_dat(path.parent, dac).samefile(dat):
                    found[path] = dac
    return found


def save_story(pack: Pack, dat: Path, old_levels: Sequence[Level]) -> list[str]:
    """`old_levels` are those that the DAT held before. Return notes for the designer."""
    path, numbers = ccx_of(dat), [level.number for level in pack.levels]
    story, old = pack.story, contents_of(path)
    try:
        told = decode_ccx(old, numbers)
    except FormatError:
        told, old = decode_ccx(encode_ccx(Story(), numbers), numbers), b""
    if story == Story():  # the CCX was written apart from the levels, if there is one
        if not (old and old_levels):
            return []
        story = _followed_story(decode_ccx(old, range(len(old_levels))), old_levels, pack.levels)
    data = encode_ccx(story, numbers, old)
    if decode_ccx(data, numbers) == told:
        return []
    notes = replace_file(path, data, "was rewritten to match the levels")
    return notes or [f"the story and credits are in {path.name}"]


def save_dacs(pack: Pack, dat: Path, old_levels: Sequence[Level], own: Path | None) -> list[str]:
    """`own` is the DAC that the pack is saved through, if any. Return notes for the designer."""
    dacs = dacs_of(dat)
    own_dac = decode_dac(contents_of(own)) if own else None
    if own and own_dac:
        dacs[real_path(own.parent) / own.name] = own_dac
    notes = []
    for path, dac in dacs.items():
        last = _followed_last_level(dac.last_level, old_levels, pack.levels)
        if pack.last_level and (own_dac is None or own_dac.last_level == dac.last_level):
            last = pack.last_level
        wanted = replace(dac, last_level=last)
        if dac is own_dac and dac.ruleset:
            wanted = replace(wanted, ruleset=pack.ruleset)
        if dac is own_dac:
            last = last if pack.last_level or not last else pack.levels[-1].number
            wanted = replace(wanted, use_passwords=pack.use_passwords, last_level=last)
        if own_dac is None and not pack.use_passwords:
            wanted = replace(wanted, use_passwords=False)
        if wanted != dac:
            data = _amended(contents_of(path), dac, wanted)
            notes += replace_file(path, data, "was changed to match the pack")
    return notes if dacs else _add_dac(pack, dat)


def _add_dac(pack: Pack, dat: Path) -> list[str]:
    if pack.use_passwords and pack.last_level in (
        None,
        open_pack(dat, with_story=False).last_level,
    ):
        return []
    taken = {folded(path.stem) for path in files_in(dat.parent) if path.suffix.lower() == ".dac"}
    path = dat.with_name(f"{free_name(dat.stem, taken)}.dac")
    wanted = Dac(file=dat.name, last_level=pack.last_level, use_passwords=pack.use_passwords)
    start = f"file={dat.name}\n".encode(errors="surrogateescape")
    replace_file(path, _amended(start, Dac(file=dat.name), wanted))
    return [f"play {path.name}: it has the last level and passwords, which a DAT has no place for"]


def _amended(data: bytes, dac: Dac, wanted: Dac) -> bytes:
    """Change only the values that differ, so that comments stay."""
    text = re.split("[\0\x1a]", decode(data).text, maxsplit=1)[0]
    newline = "\r\n" if "\r\n" in text else "\n"
    for name, value in sorted(set(_settings(wanted)) - set(_settings(dac))):
        setting = rf'(?im)((?:^|\r)[ \t]*{name}\s*=[ \t]*"?)\+?\w+'
        text, found = re.subn(setting, rf"\g<1>{value}", text)
        if not found:
            text = f"{text.rstrip()}{newline}{name}={value}{newline}"
    return text.encode()


def _settings(dac: Dac) -> Iterator[tuple[str, str]]:
    if dac.ruleset:
        yield "ruleset", dac.ruleset.value
    if dac.last_level:
        yield "lastlevel", str(dac.last_level)
    yield "usepasswords", "y" if dac.use_passwords else "n"


def _followed_story(story: Story, old: Sequence[Level], new: Sequence[Level]) -> Story:
    """`story` knows the `old` levels by index."""
    chapters = {number: story.chapters[at] for at, number in _new_numbers(old, new).items()}
    return replace(story, chapters=chapters) if chapters else Story()


def _followed_last_level(
    last: int | None, old: Sequence[Level], new: Sequence[Level]
) -> int | None:
    """If the last level is gone, the one before it ends the game."""
    old_numbers = [level.number for level in old]
    if last is None or last not in old_numbers or not new:
        return last
    if last == old_numbers[-1]:
        return new[-1].number
    numbers = _new_numbers(old, new)
    survivors = [at for at in numbers if at <= old_numbers.index(last)]
    return numbers[max(survivors)] if survivors else last


def _new_numbers(old: Sequence[Level], new: Sequence[Level]) -> dict[int, int]:
    """Map the index of each old level to the number of the new one that is most like it."""
    numbers: dict[int, int] = {}
    for trait in (attrgetter("password", "top"), *map(attrgetter, ("password", "top", "title"))):
        taken = set(numbers.values())
        unclaimed: dict[object, list[int]] = {}
        for level in reversed(new):
            if level.number not in taken and trait(level) not in ("", "Untitled"):
                unclaimed.setdefault(trait(level), []).append(level.number)
        for at, level in enumerate(old):
            if at not in numbers and (alike := unclaimed.get(trait(level))):
                numbers[at] = alike.pop()
    return numbers
