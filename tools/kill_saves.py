"""Kill the program in the middle of each kind of save: `make kills`.

A forked child saves version 1, 2, 3 and so on of something, and is killed at a random moment. What
is then on disk must be every version that it finished (or the last, where a save replaces), and
perhaps the one that it had begun, whole and with no complaint. The next child carries on.

A kill is "in a save" if it came between the call and its return, and "in a write" if it also left
a temporary file or a journal behind. This is the death of a process, not a power cut.
"""

import argparse
import multiprocessing
import os
import random
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from tests.support.blocks import random_frames
from tests.support.packs import pack_of, run_east
from tests.support.platform import memory_platform
from tilecade.blocks.formats import replay_file
from tilecade.blocks.match.modes import Setup
from tilecade.blocks.match.replay import Recording, Replay
from tilecade.blocks.rules.modes import MODES
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.chips.formats.dat import encode_dat
from tilecade.chips.formats.files import read_solutions
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.model.solution import Solution, SolutionSet
from tilecade.paths import data_dir
from tilecade.play.app import App
from tilecade.play.blocks.series import keep_replay
from tilecade.store.database.connection import Database
from tilecade.store.database.games import Games
from tilecade.store.database.progress import Progress
from tilecade.store.editing.drafts import Draft, abandoned_drafts
from tilecade.store.editing.pack_files import load_for_editing, save_pack
from tilecade.store.level_files import SavedTry, tries_of
from tilecade.store.packs import library
from tilecade.store.packs.exchange import save_runs
from tilecade.store.settings import options
from tilecade.store.settings.file import Settings

_KILLS_A_PROFILE = 10  # so that a profile's very first save is killed too
_MOST_VERSIONS = 500
_ROOM = pack_of("@..X").levels[0]
_RUN = run_east(_ROOM)


class Kind(NamedTuple):
    save: Callable[[int], object]
    stored: Callable[[], int]  # the last version, or 0; it raises if anything is amiss


class Tally(NamedTuple):
    kills: int
    in_a_save: int
    in_a_write: int


def _level(version: int) -> Level:
    return replace(_ROOM, number=version, password=f"{version:04}", time_limit=version + 9)


def _run(version: int) -> Solution:
    return replace(_RUN, level_number=version, password=f"{version:04}", seed=version)


@cache
def _played() -> Replay:
    recording = Recording(Setup(usual_rules(), MODES.built_in("marathon"), 1, 1))
    for inputs in random_frames(1, 600):
        recording.step([inputs])
    return recording.replay()


def _replay(version: int) -> Replay:
    return replace(_played(), setup=replace(_played().setup, seed=version))


def _save_settings(version: int) -> None:
    settings = Settings.load()
    settings.set(options.TILESET, f"{version}.bmp")
    if version == 1:
        settings.set(options.MUSIC_VOLUME, 35)
    settings.save()


def _stored_settings() -> int:
    settings = Settings.load()
    if not settings.path.exists():
        return 0
    assert (settings.problems, settings.get(options.MUSIC_VOLUME)) == ([], 35)
    return int(Path(settings.get(options.TILESET)).stem)


def _save_game(version: int, record_to: Path | None = None) -> None:
    app = App(Settings.load(), Database(), memory_platform())
    keep_replay(app, _replay(version), record_to, [0])
    assert all("the old one is kept" in problem for problem in app.problems)


def _stored_games() -> int:
    games = Games(database := Database())
    replays = [games.replay(game.id) for game in reversed(games.recent(_MOST_VERSIONS))]
    assert replays == [replay_file.encode(_replay(n + 1)) for n in range(len(replays))]
    assert not database.take_problems()
    return len(replays)


def _stored_record() -> int:
    if not (path := data_dir() / "game.json").exists():
        return 0
    version = replay_file.decode(path.read_bytes()).setup.seed
    assert path.read_bytes() == replay_file.encode(_replay(version))
    return version


def _save_progress(version: int) -> None:
    progress = Progress(Database())
    progress.reach(_level(version))
    progress.record_win(_level(version), _run(version), assisted=False)


def _stored_progress() -> int:
    progress = Progress(database := Database())
    for version in count(1):
        if not (run := progress.best_solution(_level(version), Ruleset.MS)):
            break
        assert run == _run(version)
    assert not database.take_problems()
    return version - 1


def _export(version: int) -> None:
    runs = SolutionSet(ruleset=Ruleset.MS, solutions=(_run(version),))
    save_runs(data_dir() / "runs.tws", Pack(levels=(_level(version),)), runs)


def _exported() -> int:
    if not (path := data_dir() / "runs.tws").exists():
        return 0
    runs = read_solutions(path)
    assert not runs.warnings
    assert list(runs.solutions) == [_run(n + 1) for n in range(len(runs.solutions))]
    return len(runs.solutions)


def _add_pack(version: int) -> None:
    """Every one comes under the same name, with a DAC."""
    (data_dir() / "new.dat").write_bytes(encode_dat(Pack(levels=(_level(version),))))
    (data_dir() / "new.dac").write_text("file=new.dat\nruleset=lynx\n", "utf-8")
    library.add_packs(str(data_dir() / "new.dac"))


def _added_packs() -> int:
    packs = [entry.open() for entry in library.known_packs() if entry.path]
    assert not [path for path in library.packs_dir().glob(".*") if path.is_dir()]
    packs.sort(key=lambda pack: pack.levels[0].number)
    assert [pack.levels for pack in packs] == [(_level(n + 1),) for n in range(len(packs))]
    return sum(pack.ruleset is Ruleset.LYNX for pack in packs)


def _edited(version: int) -> Pack:
    """The level and its run both change."""
    level = replace(_ROOM, title=str(version))
    return Pack(levels=(level,), solutions=(replace(_RUN, seed=version),))


def _version_of(pack: Pack) -> int:
    version = int(pack.levels[0].title)
    assert (pack.levels, pack.warnings) == (_edited(version).levels, ())
    return version


def _stored_dat() -> int:
    """A DAT's runs are in other files, so a save is finished only once they are."""
    if not (path := data_dir() / "pack.dat").exists():
        return 0
    pack = load_for_editing(path)
    finished = pack.solutions[0].seed if pack.solutions else 0
    assert _version_of(pack) - finished in (0, 1)
    seeds = {
        run.seed for each in data_dir().glob("*.tws") for run in read_solutions(each).solutions
    }
    assert seeds == set(range(1, finished + 1))
    return finished


def _stored_whole(packs: list[Pack]) -> int:
    assert all(pack.solutions == _edited(_version_of(pack)).solutions for pack in packs)
    return max(map(_version_of, packs), default=0)


@cache
def _draft(process: int) -> Draft:
    return Draft(None)


def _save_try(version: int) -> None:
    file = tries_of(_ROOM, Ruleset.MS)
    file.note(str(version), SavedTry((version, 0, 0), _RUN.moves, 4, False))
    file.flush()


def _stored_tries() -> int:
    seeds = sorted(each.start[0] for each in tries_of(_ROOM, Ruleset.MS).read().values())
    assert seeds == list(range(1, len(seeds) + 1))
    return len(seeds)


KINDS = {
    "unfinished": Kind(_save_try, _stored_tries),
    "settings": Kind(_save_settings, _stored_settings),
    "scores": Kind(_save_game, _stored_games),
    "progress": Kind(_save_progress, _stored_progress),
    "record": Kind(lambda n: _save_game(n, data_dir() / "game.json"), _stored_record),
    "export": Kind(_export, _exported),
    "add": Kind(_add_pack, _added_packs),
    "dat": Kind(lambda n: save_pack(_edited(n), data_dir() / "pack.dat"), _stored_dat),
    "text": Kind(
        lambda n: save_pack(_edited(n), data_dir() / "pack.toml"),
        lambda: _stored_whole([load_for_editing(path) for path in data_dir().glob("pack.toml")]),
    ),
    "draft": Kind(
        lambda n: _draft(os.getpid()).keep(_edited(n)),
        lambda: _stored_whole([draft.pack() for draft in abandoned_drafts()]),
    ),
}


def kill_during(kind: Kind, kills: int, scratch: Path, chance: random.Random) -> Tally:
    """Raise at the first loss."""
    _new_profile(scratch)
    kind.save(1)
    started = time.perf_counter()
    kind.save(2)
    patience = 2 * (time.perf_counter() - started)
    in_a_save = in_a_write = stored = 0
    for number in range(kills):
        if number % _KILLS_A_PROFILE == 0 or stored > _MOST_VERSIONS // 2:
            _new_profile(scratch)
            stored = 0
        litter = _litter()
        begun, finished = _kill_once(kind, stored, chance.uniform(0, patience))
        in_a_save += begun > finished
        in_a_write += bool(_litter() - litter)
        stored = kind.stored()
        assert finished <= stored <= begun, f"{finished} was saved, and {stored} is there"
    return Tally(kills, in_a_save, in_a_write)


def _kill_once(kind: Kind, stored: int, seconds: float) -> tuple[int, int]:
    """Return the last version that was begun, and the last that was finished."""
    forking = multiprocessing.get_context("fork")
    marks, ready = forking.RawArray("i", [stored, stored]), forking.Semaphore(0)

    def keep_saving() -> None:
        ready.release()
        for version in range(stored + 1, _MOST_VERSIONS):
            marks[0] = version
            kind.save(version)
            marks[1] = version

    child = forking.Process(target=keep_saving)
    child.start()
    ready.acquire()
    time.sleep(seconds)
    child.kill()
    child.join()
    assert child.exitcode != 1, "a save failed"
    return marks[0], marks[1]


def _new_profile(scratch: Path) -> None:
    os.environ["TILECADE_HOME"] = os.environ["TWORLDDIR"] = tempfile.mkdtemp(dir=scratch)


def _litter() -> set[tuple[Path, int]]:
    found = (path for ending in ("*.tmp", "*-journal") for path in data_dir().rglob(ending))
    return {(path, path.stat().st_mtime_ns) for path in found}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=KINDS, help=" ".join(KINDS))
    parser.add_argument("--kills", type=int, default=200, help="for each kind")
    arguments = parser.parse_args()
    for name in arguments.names:
        with tempfile.TemporaryDirectory() as scratch:
            tally = kill_during(KINDS[name], arguments.kills, Path(scratch), random.Random(name))
        print(f"{name}: {tally.kills} kills, {tally.in_a_save} in a save, ", end="")
        print(f"{tally.in_a_write} in a write; nothing lost", flush=True)


if __name__ == "__main__":
    main()
