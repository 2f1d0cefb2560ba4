"""The monkey's cage: a scratch folder with odd files in it, and no way out."""

import os
import random
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support.packs import pack_of, run_east
from tilecade.blocks.formats.fumen.pages import FumenPage, encode_fumen
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.formats.tws import encode_tws
from tilecade.chips.model.level import Level, Point, Wire
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import SolutionSet
from tilecade.play.editor.files import browser

ROOMS = pack_of("@.X", "@.~X", "@..X")
_FILES = ("rooms.dat", "odd.dat", "rooms.tws", "both.zip", "rubbish.dat", "empty.toml", "absent")
TEXTS = (
    *("a", "Ann", "7", "99999999999", "-1", " ", "PASC", "~", "~nobody", ".", "a/b", "'", "%s{0}"),
    *("名前が長い" * 9, "e\u0301\u200d\u202e", "👩‍👩‍👧", "²", "x" * 300, "a\nb\tc", "\x1b[31m"),
    *("caf\udce9", "http://test/pack.zip", "ws://[", "test:99999", *_FILES),
    encode_fumen([FumenPage("GGGG..GGGG\n" * 19, comment="#Q=[T](O)SZ")]),
)
_STORY = """<levelset author="Ann"><level number="1"><prologue><page>Once.</page><page>{}</page>
</prologue><epilogue><page>The end.</page></epilogue></level></levelset>""".format("名 word " * 300)
_CHANGES = {"os.mkdir": 1, "os.remove": 1, "os.rmdir": 1, "os.chmod": 1, "os.rename": 2}
_WAYS_OUT = ("socket.", "subprocess.", "os.fork", "os.posix_spawn", "os.kill")


def lock_in(scratch: Path) -> None:
    """For the rest of this process, refuse sockets, programs, and writing outside `scratch`."""

    def watch(event: str, arguments: tuple) -> None:
        if event.startswith(_WAYS_OUT):
            raise RuntimeError(f"the monkey reached {event}")
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        for path in arguments[: 1 if writes else _CHANGES.get(event, 0)]:
            if not isinstance(path, int) and not _is_in(scratch, path):
                raise PermissionError(13, "Permission denied")

    sys.addaudithook(watch)


def _is_in(folder: Path, path: str | Path) -> bool:
    return Path(os.path.realpath(os.fsdecode(path))).is_relative_to(folder)


def furnish(folder: Path, chance: random.Random, monkeypatch: pytest.MonkeyPatch) -> None:
    """Make `folder` the home, the profile and the working folder, and stand in for the rest."""
    for name in ("HOME", "USERPROFILE", "TILECADE_HOME", "TWORLDDIR", "TWORLDSAVEDIR"):
        monkeypatch.setenv(name, str(folder))
    monkeypatch.chdir(folder)
    _write_files(folder, chance)
    enter = browser._Browser._enter

    def stay_inside(self: browser._Browser, path: Path) -> None:
        enter(self, path if _is_in(folder, path) else folder)

    monkeypatch.setattr(browser._Browser, "_enter", stay_inside)
    monkeypatch.setattr(os, "urandom", random.Random(chance.random()).randbytes)


def _write_files(folder: Path, chance: random.Random) -> None:
    rooms = encode_dat(ROOMS)
    odd = encode_dat(Pack(levels=tuple(_odd_level(number, chance) for number in (1, 1, 0, 65535))))
    run = run_east(ROOMS.levels[0])
    runs = SolutionSet(ruleset=run.ruleset, solutions=(run, replace(run, level_number=9)))
    files = {"rooms.dat": rooms, "odd.dat": odd, "rooms.tws": encode_tws(runs)}
    files |= {"rubbish.dat": chance.randbytes(99), "empty.toml": b"", "caf\udce9": rooms}
    files |= {"packs/rooms.dat": rooms, "packs/odd.dat": odd, "packs/cut.dat": rooms[:9]}
    files |= {"packs/rooms.ccx": _STORY.encode(), "packs/odd.dac": b"file=odd.dat\nusepasswords=n"}
    (folder / "packs").mkdir()
    for name, data in files.items():
        (folder / name).write_bytes(data)
    with zipfile.ZipFile(folder / "both.zip", "w") as archive:
        archive.writestr("a/名.dat", rooms + b"\0")
        archive.writestr("b.ccl", odd)


def _odd_level(number: int, chance: random.Random) -> Level:
    """Any tiles at all, with wires and monsters on and off the map."""

    def layer(length: int, share: float) -> bytes:
        return bytes(chance.randrange(120) * (chance.random() < share) for _ in range(length))

    points = [Point(chance.randrange(36), chance.randrange(36)) for _ in range(40)]
    return Level(
        number=number,
        title=chance.choice(("", "W" * 254, "é\x1b[2J\n")),
        hint=chance.choice(("", "word " * 50, "W" * 254)),
        password=chance.choice(("", "ABCD", "W" * 99)),
        time_limit=chance.choice((0, 1, 65535)),
        chips_needed=chance.choice((0, 65535)),
        top=layer(chance.choice((1024, 1024, 500)), chance.choice((0.02, 0.5))),
        bottom=layer(1024, chance.choice((0, 0.1))),
        trap_wires=tuple(map(Wire, points[:5], points[5:])),
        clone_wires=tuple(map(Wire, points[10:15], points[15:])),
        monsters=tuple(points[20:]),
    )
