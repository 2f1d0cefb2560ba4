"""The protocol's messages, each a line of JSON."""

from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from tilecade.blocks.formats.centres import Cells, cells_around, centre_of
from tilecade.blocks.model.vocabulary import PIECES, SPINS, Piece, Spin
from tilecade.blocks.moves import Placement
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.blocks.tbp.limits import HEIGHT, WIDTH

MOST_LINE_BYTES = 128 * 1024

Orientation = Literal["north", "east", "south", "west"]
_ORIENTATIONS: tuple[Orientation, ...] = get_args(Orientation)
_Cell = Annotated[str, Meta(max_length=1)] | None
_Row = Annotated[list[_Cell], Meta(min_length=WIDTH, max_length=WIDTH)]


class MessageError(ValueError):
    """A line is not a message."""


class Location(Struct, frozen=True):
    type: Piece
    orientation: Orientation
    x: int
    y: int


class Move(Struct, frozen=True):
    location: Location
    spin: Spin

    def cells(self) -> Cells:
        at = self.location
        return cells_around(at.type, _ORIENTATIONS.index(at.orientation), at.x, at.y)


def move_to(place: Placement) -> Move:
    piece = PIECES[place.kind]
    x, y = centre_of(piece, place.orientation, place.cells(usual_rules()))
    return Move(Location(piece, _ORIENTATIONS[place.orientation], x, y), SPINS[place.spin])


class Message(Struct, tag_field="type", omit_defaults=True):
    pass


class Info(Message, tag="info"):
    name: str
    version: str
    author: str
    features: list[str]


class Ready(Message, tag="ready"):
    pass


class Error(Message, tag="error"):
    reason: str


class Suggestion(Message, tag="suggestion"):
    moves: list[Move]


class Rules(Message, tag="rules"):
    randomizer: object = None


class Start(Message, tag="start"):
    board: Annotated[list[_Row], Meta(min_length=HEIGHT, max_length=HEIGHT)]
    queue: list[Piece]
    hold: Piece | None
    combo: Annotated[int, Meta(ge=0, le=1_000_000)]
    back_to_back: bool
    randomizer: object = None


class Suggest(Message, tag="suggest"):
    # Our own additions, so that a guest can know all that our bot does. The protocol allows them.
    incoming: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    lands_at_once: bool = False


class Play(Message, tag="play"):
    move: Move


class NewPiece(Message, tag="new_piece"):
    piece: Piece


class Stop(Message, tag="stop"):
    pass


class Quit(Message, tag="quit"):
    pass


class _Typed(Struct):
    type: str


_KINDS = {kind.__struct_config__.tag: kind for kind in Message.__subclasses__()}


def encode(message: Message) -> bytes:
    return msgspec.json.encode(message) + b"\n"


def decode(line: bytes) -> Message | None:
    """Return None for a message of a type that we do not know."""
    if len(line) > MOST_LINE_BYTES:
        raise MessageError(f"a line is longer than {MOST_LINE_BYTES // 1024} KB")
    try:
        kind = _KINDS.get(msgspec.json.decode(line, type=_Typed).type)
        return msgspec.json.decode(line, type=kind) if kind else None
    except msgspec.ValidationError as error:
        raise MessageError(ascii(str(error)[:120])[1:-1]) from error
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise MessageError(f"{repr(line.strip()[:40])[1:]} is not JSON") from error
