"""Fuzz the parsers, guided by coverage: `make fuzz`, or `python -m tools.fuzz [NAME...]`.

It needs atheris, which `make fuzz` puts in build/. `fuzz_targets` says what must hold of each
format. An input that breaks that, or takes over five seconds or a gigabyte, is kept in
build/fuzz/NAME/faults, one for each place that raises. A later run tries those first, and goes on
from the inputs that earlier runs found useful.
"""

import argparse
import importlib
import multiprocessing
import os
import random
import signal
import sys
import tempfile
import traceback
from pathlib import Path
from typing import TYPE_CHECKING, NoReturn

import atheris
import msgspec

if TYPE_CHECKING:
    from tools.fuzz_targets import Target

_NAMES = (
    "dat tws route notation dac ccx text definitions rules replay settings hub client fumen tbp"
)
_MOST_CPU_SECONDS = 5
_MOST_MEGABYTES = 1024
# Imported first, and so not traced: their many branches would crowd out the parsers'.
_UNTRACED = ("chips.engine.ms.tick", "chips.engine.lynx.tick", "blocks.bot.search")
_ODD_VALUES = (
    *(None, True, 0.5, [], {}, "", "\0", "\x1b[2J", "é" * 200, "versus", "matrix", "(20)W"),
    *(-1, 0, 1, 2, 7, 8, 21, 255, 1000, 2**31 - 1, 2**32, 2**63 - 1, -(2**63)),
)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=_NAMES.split(), help=_NAMES)
    parser.add_argument("--seconds", type=int, default=120, help="for each parser")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"), metavar="FOLDER")
    arguments = parser.parse_args()
    failed = False
    for name in arguments.names:
        folder = arguments.keep.absolute() / name
        for part in ("useful", "faults"):
            (folder / part).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as scratch:
            # libFuzzer ends the process when its time is up.
            job = (name, arguments.seconds, folder, scratch)
            process = multiprocessing.Process(target=_fuzz, args=job)
            process.start()
            process.join()
        log = (folder / "log").read_text(errors="replace").splitlines()
        faults = [path.name for path in (folder / "faults").iterdir()]
        print(f"{name}: {log[-1]}; faults: {', '.join(faults) or 'none'}", flush=True)
        failed |= bool(faults or process.exitcode)
    return failed


def _fuzz(name: str, seconds: int, folder: Path, scratch: str) -> None:
    os.chdir(scratch)
    os.dup2(os.open(folder / "log", os.O_WRONLY | os.O_CREAT | os.O_TRUNC), sys.stderr.fileno())
    for module in _UNTRACED:
        importlib.import_module(f"tilecade.{module}")
    with atheris.instrument_imports(include=["tilecade"]):
        from tools.fuzz_targets import TARGETS

        target = TARGETS[name]
        for number, seed in enumerate(target.seeds()):
            target.check(seed)
            (folder / "useful" / f"seed-{number}").write_bytes(seed)

    def attempt(data: bytes) -> None:
        signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_CPU_SECONDS)
        try:
            target.check(data)
        except Exception as error:
            _keep(error, data, folder / "faults")
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        return _mutated(target, data, most, random.Random(seed))[:most]

    signal.signal(signal.SIGVTALRM, _too_slow)
    for path in list((folder / "faults").iterdir()):
        data = path.read_bytes()
        path.unlink()
        attempt(data)
    flags = [f"-max_total_time={seconds}", f"-rss_limit_mb={_MOST_MEGABYTES}", "-timeout=60"]
    flags.append(f"-artifact_prefix={folder / 'faults'}{os.sep}")
    atheris.Setup([name, *flags, str(folder / "useful")], attempt, custom_mutator=mutate)
    atheris.Fuzz()


def _too_slow(*_: object) -> NoReturn:
    raise RuntimeError(f"one input took over {_MOST_CPU_SECONDS} seconds")


def _keep(error: Exception, data: bytes, faults: Path) -> None:
    place = traceback.extract_tb(error.__traceback__)[-1]
    path = faults / f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}"
    if not path.exists():
        path.write_bytes(data)
        traceback.print_exception(error, file=sys.stdout)
        sys.stdout.flush()


def _mutated(target: "Target", data: bytes, most: int, chance: random.Random) -> bytes:
    """Coverage cannot see into JSON's or MessagePack's parser, so values are changed whole too."""
    if target.codec is None or chance.random() < 0.2:
        return atheris.Mutate(data, most)
    parts = data.split(target.separator)
    at = chance.randrange(len(parts))
    if len(parts) > 1 and chance.random() < 0.3:
        return target.separator.join(_reordered(parts, chance))
    try:
        parts[at] = target.codec.encode(_changed(target.codec.decode(parts[at]), chance))
    except (msgspec.MsgspecError, ValueError, OverflowError, RecursionError):
        return atheris.Mutate(data, most)
    return target.separator.join(parts)


def _changed(value: object, chance: random.Random) -> object:
    if chance.random() < 0.05:
        return chance.choice(_ODD_VALUES)
    match value:
        case dict() if value:
            key = chance.choice(list(value))
            return value | {key: _changed(value[key], chance)}
        case list() if value and chance.random() < 0.2:
            return _reordered(value, chance)
        case list() if value:
            at = chance.randrange(len(value))
            return [*value[:at], _changed(value[at], chance), *value[at + 1 :]]
        case bool():
            return not value
        case int() if chance.random() < 0.5:
            return value + chance.randint(-3, 3)
        case str() if chance.random() < 0.7:
            return atheris.Mutate(value.encode(), len(value.encode()) + 20).decode(errors="ignore")
    return chance.choice(_ODD_VALUES)


def _reordered(items: list, chance: random.Random) -> list:
    """Drop, repeat or replace one."""
    at = chance.randrange(len(items))
    extra = chance.choices(items, k=chance.randrange(2))
    return [*items[:at], *extra, *items[at + chance.randrange(2) :]]


if __name__ == "__main__":
    sys.exit(main())
