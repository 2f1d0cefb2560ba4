"""Replays as JSON files. docs/formats.md describes the format."""

import json
from dataclasses import asdict
from typing import Any, TypeVar

from tilecade.blocks.engine.controls import FRAMES_A_SECOND, Handling
from tilecade.blocks.match import Result
from tilecade.blocks.modes import RULES, Player, Setup, find_mode
from tilecade.blocks.position import Position
from tilecade.blocks.replay import Replay
from tilecade.blocks.track import track_from_text, track_to_text

FORMAT = "tilecade blocks replay"
VERSION = 1
MOST_BYTES = 32 * 2**20
MOST_FRAMES = 48 * 60 * 60 * FRAMES_A_SECOND

_TIMINGS = ("das", "arr", "soft_drop", "das_cut", "entry_delay", "clear_delay")
_LONGEST_TIMING = 10_000
_COUNTS = ("score", "lines", "level", "pieces", "frames")

T = TypeVar("T")


class ReplayError(ValueError):
    """The bytes are not a replay that this version can play."""


def encode(replay: Replay) -> bytes:
    setup = replay.setup
    document = {
        "format": FORMAT,
        "version": VERSION,
        "rules": setup.rules.name,
        "mode": setup.mode.name,
        "seed": setup.seed,
        "level": setup.level,
        "countdown": setup.countdown,
        "messiness": setup.messiness,
        "first_loss_ends": setup.first_loss_ends,
        "networked": setup.networked,
        **({"position": setup.position._asdict()} if setup.position else {}),
        "frames": replay.frames,
        "players": [
            {
                "name": player.name,
                "handling": _handling_to_json(player.handling),
                "result": asdict(result),
                "inputs": track_to_text(track),
            }
            for player, result, track in zip(
                setup.players, replay.results, replay.tracks, strict=True
            )
        ],
    }
    return json.dumps(document, indent=1).encode() + b"\n"


def decode(data: bytes) -> Replay:
    document = _parse(data)
    rules = RULES.get(_field(document, "rules", str))
    if rules is None:
        raise ReplayError(f"the rules {document['rules']!r} are unknown")
    frames = _number(document, "frames", MOST_FRAMES)
    seats = _field(document, "players", list)
    try:
        setup = Setup(
            rules,
            find_mode(rules, _field(document, "mode", str)),
            seed=_field(document, "seed", int),
            level=_field(document, "level", int),
            players=tuple(_player(seat) for seat in seats),
            countdown=_number(document, "countdown", MOST_FRAMES),
            messiness=_number(document, "messiness", 100),
            first_loss_ends=_field(document, "first_loss_ends", bool),
            networked=_field(document, "networked", bool),
            position=_position(document["position"]) if "position" in document else None,
        )
        tracks = tuple(track_from_text(_field(seat, "inputs", str), 0, frames) for seat in seats)
    except ValueError as error:
        raise ReplayError(str(error)) from error
    results = tuple(_result(_field(seat, "result", dict)) for seat in seats)
    return Replay(setup, frames, tracks, results)


def _handling_to_json(handling: Handling) -> dict[str, int]:
    return {name: getattr(handling, name) for name in (*_TIMINGS, "initial_actions")}


def _parse(data: bytes) -> dict[str, Any]:
    if not data:
        raise ReplayError("it is empty")
    if len(data) > MOST_BYTES:
        raise ReplayError(f"it is larger than a replay may be ({MOST_BYTES // 2**20} MB)")
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() in data:
            raise ReplayError("the replay is damaged or cut off") from error
        document = None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise ReplayError("it is not a blocks replay")
    if (version := _field(document, "version", int)) != VERSION:
        raise ReplayError(f"it has format version {version}, and this tilecade reads {VERSION}")
    return document


def _player(seat: object) -> Player:
    handling = _field(seat, "handling", dict)
    timings = {name: _number(handling, name, _LONGEST_TIMING) for name in _TIMINGS}
    initial_actions = _field(handling, "initial_actions", bool)
    return Player(_field(seat, "name", str), Handling(initial_actions=initial_actions, **timings))


def _position(fields: object) -> Position:
    return Position(*(_field(fields, key, str) for key in Position._fields))


def _result(fields: object) -> Result:
    return Result(_field(fields, "ending", str), *(_field(fields, key, int) for key in _COUNTS))


def _field(fields: object, key: str, kind: type[T]) -> T:
    value = fields.get(key) if isinstance(fields, dict) else None
    if type(value) is not kind:
        raise ReplayError(f"its {key!r} is missing or damaged")
    return value


def _number(fields: object, key: str, most: int) -> int:
    value = _field(fields, key, int)
    if not 0 <= value <= most:
        raise ReplayError(f"its {key!r} must be from 0 to {most}, not {value}")
    return value
