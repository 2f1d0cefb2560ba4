"""Everything that is said between a client and a host: one MessagePack map a WebSocket message."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from tilecade.blocks.engine import controls
from tilecade.blocks.engine.chance import SEEDS
from tilecade.blocks.match.modes import MOST_PLAYERS
from tilecade.blocks.match.track import MOST_ROWS_AN_ATTACK
from tilecade.net.protocol.limits import MOST_MATCH_FRAMES
from tilecade.text import fit_name

VERSION = 1
GAME = "blocks"
DEFAULT_ROOM = "main"

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Frame = Annotated[int, Meta(ge=0, le=2 * MOST_MATCH_FRAMES)]
Place = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]  # in the ring
Milliseconds = Annotated[int, Meta(ge=0, le=1000)]
Word = Annotated[str, Meta(max_length=128)]
RulesName = Literal["modern", "hades", "butterfly", "matrix"]
Ending = Literal["first", "last"]  # the first top-out ends the match, or the last one standing


class PeerError(Exception):
    """The other side broke the protocol. The message says how."""


class Handling(Struct, frozen=True):
    das: Milliseconds = 167
    arr: Milliseconds = 33
    soft_drop: Annotated[int, Meta(ge=0, le=40)] = 20
    das_cut: Milliseconds = 0
    initial_actions: bool = False

    @classmethod
    def of(cls, handling: controls.Handling) -> "Handling":
        return cls(*(getattr(handling, field) for field in cls.__struct_fields__))

    def for_engine(self) -> controls.Handling:
        return controls.Handling(**msgspec.structs.asdict(self))


class Seat(Struct, frozen=True):
    id: Count
    member: Count  # whose it is
    name: Word = ""  # empty until one is accepted
    bot: bool = False
    handling: Handling = Handling()

    def __post_init__(self) -> None:
        force_setattr(self, "name", fit_name(self.name))  # whatever a host sends


class Batch(Struct, frozen=True, array_like=True):
    """The inputs of one place in the ring, for the frames from `start` until `end`."""

    place: Place
    start: Frame
    end: Frame
    inputs: str


class Attack(Struct, frozen=True, array_like=True):
    source: Place
    target: Place
    rows: Annotated[int, Meta(ge=1, le=MOST_ROWS_AN_ATTACK)]


class Result(Struct, frozen=True):
    name: Word
    level: Count
    lines: Count
    score: int
    place: Annotated[int, Meta(ge=1, le=MOST_PLAYERS)]  # 1 for a winner

    def __post_init__(self) -> None:
        force_setattr(self, "name", fit_name(self.name))


class _Message(Struct, frozen=True, tag=str.lower):
    pass


class Ping(_Message, frozen=True):
    """Sent by either side when it has had nothing else to say for a second."""


# From a client.


class Hello(_Message, frozen=True):
    version: int = VERSION
    game: Word = GAME
    room: Word = ""
    password: Word = ""
    players: Annotated[int, Meta(ge=0, le=2)] = 1  # none, to watch
    bot: bool = False
    handling: Handling = Handling()
    token: Word = ""  # from an earlier Welcome, to carry on after a broken connection


class Name(_Message, frozen=True):
    seat: Count
    name: Word


class AddBot(_Message, frozen=True):
    """The leader takes one more seat, and will send its inputs."""

    name: Word


class RemoveBot(_Message, frozen=True):
    seat: Count


class Configure(_Message, frozen=True):
    rules: RulesName
    ending: Ending


class Start(_Message, frozen=True):
    pass


class Inputs(_Message, frozen=True):
    match: Count
    batches: Annotated[list[Batch], Meta(max_length=MOST_PLAYERS)]


class Vote(_Message, frozen=True):
    again: bool


class Leave(_Message, frozen=True):
    pass


# From the host.


class Welcome(_Message, frozen=True):
    member: Count
    token: Word
    room: Word


class Refused(_Message, frozen=True):
    """The answer to a Hello that fails. The connection then closes."""

    code: Word  # version, game, password, full, under_way, no_room, busy or expired
    reason: str


class NameRefused(_Message, frozen=True):
    seat: Count
    reason: str


class Lobby(_Message, frozen=True):
    rules: RulesName
    ending: Ending
    seats: Annotated[list[Seat], Meta(max_length=MOST_PLAYERS)]  # in ring order
    leader: int  # the member who may configure and start; -1 for nobody
    watchers: Count
    start_at: Count  # 0 if only the leader starts a match


class Relay(_Message, frozen=True):
    batches: list[Batch]
    attacks: list[Attack]
    frame: Frame = 0  # by the host's clock


class Started(_Message, frozen=True):
    match: Count
    rules: RulesName
    ending: Ending
    seed: Annotated[int, Meta(ge=0, lt=SEEDS)]
    countdown: Annotated[int, Meta(ge=0, le=10 * controls.FRAMES_A_SECOND)]
    seats: Annotated[list[Seat], Meta(min_length=2, max_length=MOST_PLAYERS)]
    so_far: Relay


class Results(_Message, frozen=True):
    """Ends a match, and comes again with each vote."""

    results: list[Result]
    again: Annotated[list[int], Meta(max_length=MOST_PLAYERS)]  # the members who want a rematch


class Closed(_Message, frozen=True):
    reason: str


Request = Ping | Hello | Name | AddBot | RemoveBot | Configure | Start | Inputs | Vote | Leave
Reply = Ping | Welcome | Refused | NameRefused | Lobby | Started | Relay | Results | Closed


class _Greeting(Struct):
    """As much of a Hello as will never change."""

    version: int


_requests: msgspec.msgpack.Decoder[Request] = msgspec.msgpack.Decoder(Request)
_replies: msgspec.msgpack.Decoder[Reply] = msgspec.msgpack.Decoder(Reply)
_MALFORMED = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def encode(message: Request | Reply) -> bytes:
    return msgspec.msgpack.encode(message)


def decode_request(data: bytes) -> Request:
    try:
        return _requests.decode(data)
    except _MALFORMED as error:
        raise PeerError(f"a malformed message: {error}") from error


def decode_reply(data: bytes) -> Reply:
    try:
        return _replies.decode(data)
    except _MALFORMED as error:
        raise PeerError(f"a malformed message: {error}") from error


def version_of(first_message: bytes) -> int:
    """Read a client's version, whatever else its Hello holds."""
    try:
        return msgspec.msgpack.decode(first_message, type=_Greeting).version
    except _MALFORMED as error:
        raise PeerError("the first message must be a hello with a version") from error
