"""Everything that is said between a client and a host: one MessagePack map a WebSocket message."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from tilecade.blocks.engine import controls
from tilecade.blocks.engine.chance import SEEDS
from tilecade.blocks.match.modes import MOST_PLAYERS
from tilecade.blocks.match.track import MOST_ROWS_AN_ATTACK
from tilecade.blocks.rules.library import LONGEST_NAME
from tilecade.net.protocol.limits import (
    BATCH_FRAMES,
    MOST_MATCH_FRAMES,
    MOST_RULES_BYTES,
    MOST_WATCHERS,
)
from tilecade.text import fit_name, shortened

VERSION = 2
GAME = "blocks"
DEFAULT_ROOM = "main"
NOBODY = 0  # ids of members and seats count from 1
MOST_HANDICAP = 4
MOST_FIRST_TO = 99
MOST_RACE_ROWS = 1000
USUAL_SPEED_UP_AFTER = 300  # seconds
MOST_SPEED_UP_AFTER = 3600
_MOST_MEMBERS = MOST_PLAYERS + MOST_WATCHERS + 1  # a host is let in even when the room is full

Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Frame = Annotated[int, Meta(ge=0, le=2 * MOST_MATCH_FRAMES)]
Place = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]  # in the ring
Milliseconds = Annotated[int, Meta(ge=0, le=1000)]
Word = Annotated[str, Meta(max_length=128)]
Handicap = Annotated[int, Meta(ge=-MOST_HANDICAP, le=MOST_HANDICAP)]
Role = Literal["player", "waiting", "sitting_out", "watcher"]
Phase = Literal["lobby", "match", "vote"]
GameKind = Literal["versus", "sprint", "dig"]
Targeting = Literal["ring", "random", "leader", "attacker"]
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


class MatchOptions(Struct, frozen=True):
    """What the leader chooses. `ring.options_for` makes one, and `ring.rules_of` checks it."""

    rules: Word
    definition: Annotated[str, Meta(max_length=MOST_RULES_BYTES)]  # all of the rules, as JSON
    ending: Ending = "last"
    game: GameKind = "versus"
    length: Annotated[int, Meta(ge=0, le=MOST_RACE_ROWS)] = 0  # of a race; 0 for the usual
    targeting: Targeting = "ring"
    # Seconds until grey rows rise by themselves, ever faster; 0 for never. A race has none.
    speed_up_after: Annotated[int, Meta(ge=0, le=MOST_SPEED_UP_AFTER)] = USUAL_SPEED_UP_AFTER
    first_to: Annotated[int, Meta(ge=0, le=MOST_FIRST_TO)] = 0  # wins; 0 for no series

    def __post_init__(self) -> None:
        force_setattr(self, "rules", shortened(self.rules, LONGEST_NAME))


class Seat(Struct, frozen=True):
    id: Count
    member: Count  # whose it is
    name: Word = ""  # empty until one is accepted
    bot: bool = False
    handling: Handling = Handling()
    handicap: Handicap = 0  # above 0 is harder; see `ring.burden_of`
    wins: Count = 0
    offline: bool = False  # its member's link is down

    def __post_init__(self) -> None:
        force_setattr(self, "name", fit_name(self.name))  # whatever a host sends


class Attendee(Struct, frozen=True):
    """A member, as all in the room see it."""

    id: Count
    role: Role
    name: Word = ""  # of its first named seat, or else its own
    offline: bool = False
    may_vote: bool = False
    vote: bool | None = None

    def __post_init__(self) -> None:
        force_setattr(self, "name", fit_name(self.name))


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
    attack: Count = 0  # rows
    pieces: Count = 0
    frames: Count = 0
    grey_rows: Count = 0  # cleared
    wins: Count = 0  # with this match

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
    name: Word = ""  # shown while it has no named seat
    unfinished: Count = 0  # with a token: the match whose results it still waits for
    former_token: Word = ""  # with no token: one that has expired, which still passes a lock


class Name(_Message, frozen=True):
    seat: Count  # NOBODY, to name the member itself
    name: Word


class SetHandling(_Message, frozen=True):
    """It holds from the next match."""

    seat: Count
    handling: Handling


class TakeSeat(_Message, frozen=True):
    players: Annotated[int, Meta(ge=1, le=2)] = 1  # for a watcher; others have their seats already


class SitOut(_Message, frozen=True):
    pass


class Watch(_Message, frozen=True):
    pass


class Inputs(_Message, frozen=True):
    match: Count
    batches: Annotated[list[Batch], Meta(max_length=MOST_PLAYERS)]


class Vote(_Message, frozen=True):
    match: Count
    again: bool


class Leave(_Message, frozen=True):
    pass


# From the leader. From anyone else they are ignored, since the lead may just have moved.


class Configure(_Message, frozen=True):
    options: MatchOptions


class Start(_Message, frozen=True):
    pass


class AddBot(_Message, frozen=True):
    """The leader takes one more seat, and will send its inputs."""

    name: Word


class RemoveBot(_Message, frozen=True):
    seat: Count


class Remove(_Message, frozen=True):
    member: Count


class Lock(_Message, frozen=True):
    locked: bool


class SetHandicap(_Message, frozen=True):
    seat: Count
    handicap: Handicap


class EndMatch(_Message, frozen=True):
    """Skip to the results, if only bots still play."""

    match: Count


class EndVote(_Message, frozen=True):
    """Go on without those who have not answered."""

    match: Count


class HandOver(_Message, frozen=True):
    """Only on a dedicated server."""

    member: Count


class Close(_Message, frozen=True):
    """Only from the machine that hosts."""


# From the host.


class Welcome(_Message, frozen=True):
    member: Count
    token: Word
    room: Word
    dedicated: bool = False


class Refused(_Message, frozen=True):
    """The answer to a Hello that fails. The connection then closes."""

    code: Word  # version, game, password, full, locked, removed, no_room, busy or expired
    reason: str


class NameRefused(_Message, frozen=True):
    seat: Count
    reason: str


class Lobby(_Message, frozen=True):
    """The whole state of the room, in every phase."""

    options: MatchOptions
    phase: Phase
    members: Annotated[list[Attendee], Meta(max_length=_MOST_MEMBERS)]  # in order of arrival
    seats: Annotated[list[Seat], Meta(max_length=MOST_PLAYERS)]  # the next match's, in ring order
    # The seats of those who wait, in their order, and of those who sit out.
    bench: Annotated[list[Seat], Meta(max_length=2 * _MOST_MEMBERS)] = []
    leader: Count = NOBODY
    locked: bool = False
    start_at: Count = 0  # 0 if only the leader starts a match
    series_winner: Word = ""  # a name, until the next match starts a new series
    vote_seconds: Count | None = None  # left, once the vote's countdown runs

    def __post_init__(self) -> None:
        force_setattr(self, "series_winner", fit_name(self.series_winner))


class Relay(_Message, frozen=True):
    batches: list[Batch]
    attacks: list[Attack]
    frame: Frame = 0  # by the host's clock
    targets: Annotated[list[Place], Meta(max_length=MOST_PLAYERS)] = []  # by place; not in a ring


class Started(_Message, frozen=True):
    match: Count
    options: MatchOptions
    seed: Annotated[int, Meta(ge=0, lt=SEEDS)]
    countdown: Annotated[int, Meta(ge=0, le=10 * controls.FRAMES_A_SECOND)]
    seats: Annotated[list[Seat], Meta(min_length=2, max_length=MOST_PLAYERS)]
    so_far: Relay
    batch_frames: Annotated[int, Meta(ge=1, le=30)] = BATCH_FRAMES  # how often to send


class Results(_Message, frozen=True):
    match: Count
    results: Annotated[list[Result], Meta(max_length=MOST_PLAYERS)]  # in ring order
    closing: bool = False  # the room closed during the match, which is then nobody's win


class Closed(_Message, frozen=True):
    reason: str
    away: bool = False  # it fell silent or behind, and is welcome to join again


SeatRequest = Name | SetHandling | TakeSeat | SitOut | Watch
LeaderRequest = (
    Configure
    | Start
    | AddBot
    | RemoveBot
    | Remove
    | Lock
    | SetHandicap
    | EndMatch
    | EndVote
    | HandOver
    | Close
)
Request = Ping | Hello | Inputs | Vote | Leave | SeatRequest | LeaderRequest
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
