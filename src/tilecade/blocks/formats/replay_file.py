"""Replays as JSON files. docs/formats.md describes the format."""

import json
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from tilecade.blocks.engine.controls import FRAMES_A_SECOND, Handling
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.match.match import Result
from tilecade.blocks.match.modes import EVEN, Player, Setup
from tilecade.blocks.match.position import Position
from tilecade.blocks.match.replay import Replay
from tilecade.blocks.match.track import StoredTrack, track_to_text
from tilecade.blocks.rules.mode import Mode
from tilecade.blocks.rules.modes import MODES, fitted
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.textfiles import encoding
from tilecade.textfiles.mistakes import quoted

FORMAT = "tilecade blocks replay"
VERSION = 2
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


class _Seat(Struct, omit_defaults=True):
    name: str
    handling: _Handling
    result: Result
    inputs: str
    burden: int = EVEN
    seed: int | None = None


class _Position(Struct):
    board: str
    queue: str
    hold: str


class _Definitions(Struct):
    rules: dict[str, Any]
    mode: dict[str, Any]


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
    loss_beats_goal: bool = False
    sudden_death: Annotated[int, Meta(ge=0, le=MOST_FRAMES)] = 0
    in_ring: bool = True
    scripted: bool = False
    definitions: _Definitions | None = None  # version 1 has none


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
        first_loss_ends=bool(setup.first_loss_ends),
        networked=setup.networked,
        position=_Position(*setup.position) if setup.position else None,
        frames=replay.frames,
        players=[
            _Seat(
                player.name,
                _stored(player.handling),
                result,
                track_to_text(track),
                player.burden,
                player.seed,
            )
            for player, result, track in zip(
                setup.players, replay.results, replay.tracks, strict=True
            )
        ],
        loss_beats_goal=setup.loss_beats_goal,
        sudden_death=setup.sudden_death,
        in_ring=setup.in_ring,
        scripted=setup.scripted,
        definitions=_Definitions(
            json.loads(setup.rules.definition), json.loads(setup.mode.definition)
        ),
    )
    # Unlike msgspec, json writes only ASCII, which no editor's encoding can spoil.
    lines = (
        f"{json.dumps(key)}: {_compact(value)}"
        for key, value in msgspec.to_builtins(document).items()
    )
    return ("{\n " + ",\n ".join(lines) + "\n}\n").encode()


def decode(data: bytes) -> Replay:
    document = _parse(data)
    seats = document.players
    try:
        setup = Setup(
            *_rules_and_mode(document),
            seed=document.seed,
            level=document.level,
            players=tuple(
                Player(seat.name, Handling(**asdict(seat.handling)), seat.burden, seat.seed)
                for seat in seats
            ),
            countdown=document.countdown,
            messiness=document.messiness,
            first_loss_ends=document.first_loss_ends,
            networked=document.networked,
            position=Position(**asdict(document.position)) if document.position else None,
            loss_beats_goal=document.loss_beats_goal or document.version == 1,
            sudden_death=document.sudden_death,
            in_ring=document.in_ring,
            scripted=document.scripted,
        )
        tracks = tuple(StoredTrack(seat.inputs, document.frames, setup.scripted) for seat in seats)
    except (ValueError, RecursionError) as error:
        raise ReplayError(str(error)) from error
    return Replay(setup, document.frames, tracks, tuple(seat.result for seat in seats))


def _rules_and_mode(document: _Document) -> tuple[Rules, Mode]:
    if document.version > 1:
        if document.definitions is None:
            raise ValueError("the replay is damaged: it has no definitions")
        rules = RULE_SETS.restored(document.rules, _compact(document.definitions.rules))
        return rules, MODES.restored(document.mode, _compact(document.definitions.mode))
    if document.rules not in RULE_SETS.built_in_paths:
        raise ValueError(f"the rules {quoted(document.rules)} are unknown")
    if document.mode not in MODES.built_in_paths:
        raise ValueError(f"the mode {quoted(document.mode)} is unknown")
    rules = RULE_SETS.built_in(document.rules)
    return rules, fitted(MODES.built_in(document.mode), rules)


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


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
        if not 1 <= header.version <= VERSION:
            raise ReplayError(
                f"it has format version {header.version}, and this tilecade reads up to {VERSION}"
            )
        return msgspec.json.decode(text, type=_Document)
    except msgspec.ValidationError as error:
        raise ReplayError(f"the replay is damaged: {error}") from error
    except (msgspec.DecodeError, RecursionError) as error:
        raise ReplayError(f"the replay is damaged or cut off: {error}") from error
