"""Replays as JSON files. docs/formats.md describes the format."""

import json
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from tilecade.blocks.engine.controls import FRAMES_A_SECOND, Handling
from tilecade.blocks.match.match import Result
from tilecade.blocks.match.modes import RULES, Player, Setup, find_mode
from tilecade.blocks.match.position import Position
from tilecade.blocks.match.replay import Replay
from tilecade.blocks.match.track import StoredTrack, track_to_text
from tilecade.textfiles import encoding

FORMAT = "tilecade blocks replay"
VERSION = 1
MOST_BYTES = 32 * 2**20
MOST_FRAMES = 48 * 60 * 60 * FRAMES_A_SECOND

_Timing = Annotated[int, Meta(ge=0, le=10_000)]


class ReplayError(ValueError):
    """The bytes are not a replay that this version can play."""


class _Handling(Struct):
    das: _Timing
    arr: _Timing
    soft_drop: _Timing
    das_cut: _Timing
    entry_delay: _Timing
    clear_delay: _Timing
    initial_actions: bool


class _Seat(Struct):
    name: str
    handling: _Handling
    result: Result
    inputs: str


class _Position(Struct):
    board: str
    queue: str
    hold: str


class _Header(Struct):
    format: str
    version: int


class _Document(_Header, kw_only=True, omit_defaults=True):
    rules: str
    mode: str
    seed: int
    level: int
    countdown: Annotated[int, Meta(ge=0, le=60 * FRAMES_A_SECOND)]
    messiness: Annotated[int, Meta(ge=0, le=100)]
    first_loss_ends: bool
    networked: bool
    position: _Position | None = None
    frames: Annotated[int, Meta(ge=0, le=MOST_FRAMES)]
    players: list[_Seat]


def encode(replay: Replay) -> bytes:
    setup = replay.setup
    document = _Document(
        FORMAT,
        VERSION,
        rules=setup.rules.name,
        mode=setup.mode.name,
        seed=setup.seed,
        level=setup.level,
        countdown=setup.countdown,
        messiness=setup.messiness,
        first_loss_ends=setup.first_loss_ends,
        networked=setup.networked,
        position=_Position(*setup.position) if setup.position else None,
        frames=replay.frames,
        players=[
            _Seat(player.name, _stored(player.handling), result, track_to_text(track))
            for player, result, track in zip(
                setup.players, replay.results, replay.tracks, strict=True
            )
        ],
    )
    # Unlike msgspec, json writes only ASCII, which no editor's encoding can spoil.
    return json.dumps(msgspec.to_builtins(document), indent=1).encode() + b"\n"


def decode(data: bytes) -> Replay:
    document = _parse(data)
    rules, seats = RULES.get(document.rules), document.players
    if rules is None:
        raise ReplayError(f"the rules {document.rules!r} are unknown")
    try:
        setup = Setup(
            rules,
            find_mode(rules, document.mode),
            seed=document.seed,
            level=document.level,
            players=tuple(Player(seat.name, Handling(**asdict(seat.handling))) for seat in seats),
            countdown=document.countdown,
            messiness=document.messiness,
            first_loss_ends=document.first_loss_ends,
            networked=document.networked,
            position=Position(**asdict(document.position)) if document.position else None,
        )
        tracks = tuple(StoredTrack(seat.inputs, document.frames) for seat in seats)
    except ValueError as error:
        raise ReplayError(str(error)) from error
    return Replay(setup, document.frames, tracks, tuple(seat.result for seat in seats))


def _stored(handling: Handling) -> _Handling:
    return _Handling(*(getattr(handling, name) for name in _Handling.__struct_fields__))


def _parse(data: bytes) -> _Document:
    if not data:
        raise ReplayError("it is empty")
    if len(data) > MOST_BYTES:
        raise ReplayError(f"it is larger than a replay may be ({MOST_BYTES // 2**20} MB)")
    text = encoding.decode(data).text
    if FORMAT not in text:
        raise ReplayError("it is not a blocks replay")
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise ReplayError("it is not a blocks replay")
        if header.version != VERSION:
            raise ReplayError(
                f"it has format version {header.version}, and this tilecade reads {VERSION}"
            )
        return msgspec.json.decode(text, type=_Document)
    except msgspec.ValidationError as error:
        raise ReplayError(f"the replay is damaged: {error}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise ReplayError(f"the replay is damaged or cut off: {error}") from error
