"""The game's end of the protocol: keep a bot up to date, ask it for moves and check them."""

from collections.abc import Iterable
from typing import Protocol

from tilecade.blocks import moves
from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import KINDS
from tilecade.blocks.engine.queue import BAG, UNIFORM
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.model.board import Board
from tilecade.blocks.model.vocabulary import PIECES
from tilecade.blocks.tbp import messages
from tilecade.blocks.tbp.limits import HEIGHT, WIDTH
from tilecade.blocks.tbp.messages import Info, Message, Move, Ready, Suggestion
from tilecade.blocks.tbp.state import State
from tilecade.text import fit_name

SECONDS_TO_START = 15
SECONDS_TO_ANSWER = 5
MOST_UNEXPECTED = 200  # messages between two answers

Command = tuple[str, ...]  # a program and its arguments


class ForfeitError(Exception):
    """The bot has lost by its own fault. The message completes "The bot forfeits: "."""

    def __init__(self, reason: str, last_lines: Iterable[str] = ()) -> None:
        super().__init__(reason)
        self.last_lines = tuple(last_lines)  # of its standard error


class Channel(Protocol):
    """The lines to and from a bot. No method may block."""

    def send(self, line: bytes) -> None: ...

    def receive(self) -> Iterable[bytes]:
        """Return a few of the lines that have come, or raise ForfeitError if no more can."""

    def close(self) -> None: ...


class Frontend:
    def __init__(self, channel: Channel) -> None:
        self.name = ""  # once it has said
        self._channel = channel
        self._awaited: type[Message] | None = Info
        self._frames_left: float = SECONDS_TO_START * FRAMES_A_SECOND
        self._unexpected = 0
        self._told: State | None = None
        self._question = messages.Suggest()

    @property
    def is_waiting(self) -> bool:
        return self._awaited is not None

    def listen(self, rules: Rules, frames: float = 1) -> list[Move] | None:
        """Let that much time pass. Return the moves that were asked for, if they have come."""
        suggested = None
        for line in self._channel.receive():
            try:
                message = messages.decode(line) if line.strip() else None
            except messages.MessageError as error:
                raise ForfeitError(f"it printed rubbish ({error})") from error
            suggested = self._handle(message, rules) or suggested
        self._frames_left -= frames * self.is_waiting
        if self._frames_left < 0 and self._awaited is Suggestion:
            raise ForfeitError(f"it suggested no move for {SECONDS_TO_ANSWER} seconds")
        if self._frames_left < 0:
            raise ForfeitError(f"it was not ready after {SECONDS_TO_START} seconds")
        return suggested

    def tell(self, game: Game, chosen: moves.Placement | None) -> None:
        """Report the last move if that explains the game as it is now, or else start afresh."""
        start, told = _start_of(game), self._told
        now = self._told = State.at(start)
        if told and chosen and told.play(move := messages.move_to(chosen)):
            revealed = now.queue[len(told.queue) :]
            told.queue += revealed
            if told == now:
                self._send(messages.Play(move), *map(messages.NewPiece, revealed))
                return
        self._send(*([messages.Stop()] if told else []), start)

    def ask(self, game: Game, way: int) -> None:
        self._awaited, self._frames_left = Suggestion, SECONDS_TO_ANSWER * FRAMES_A_SECOND
        self._question = messages.Suggest(game.garbage.waiting(), way == moves.AT_20G)
        self._send(self._question)

    def placements(self, game: Game, suggested: list[Move], way: int) -> list[moves.Placement]:
        """Return those that the piece can reach from where it is, under the game's own rules."""
        assert self._told is not None
        if goals := self._told.reachable(suggested):
            return _within_reach(game, goals, way)
        at, spin = suggested[0].location, suggested[0].spin
        move = f"{at.type} {at.orientation} at {at.x}, {at.y}, spin {spin}"
        raise ForfeitError(f"it suggested an impossible move ({move[:60]})")

    def end(self) -> None:
        self._send(*([messages.Stop()] if self._told else []), messages.Quit())
        self._channel.close()

    def _handle(self, message: Message | None, rules: Rules) -> list[Move] | None:
        match message:
            case Info(name) if self._awaited is Info:
                self.name = fit_name(name).strip()
                self._awaited = Ready
                self._send(messages.Rules(_randomizer(rules)))
            case Ready() if self._awaited is Ready:
                self._awaited = None
            case messages.Error(reason):
                raise ForfeitError(f"it refused to play ({reason[:40]!a})")
            case Suggestion([]) if self._awaited is Suggestion:
                self._send(self._question)  # it may not have searched yet
            case Suggestion(suggested) if self._awaited is Suggestion:
                self._awaited, self._unexpected = None, 0
                return suggested
            case _:
                self._unexpected += 1
                if self._unexpected > MOST_UNEXPECTED:
                    raise ForfeitError("it flooded the game with messages")
        return None

    def _send(self, *outgoing: Message) -> None:
        for message in outgoing:
            self._channel.send(messages.encode(message))


def _within_reach(game: Game, goals: list[moves.Placement], way: int) -> list[moves.Placement]:
    """If gravity or other kicks have put every goal out of reach, return the nearest place."""
    rules, rows, piece = game.rules, game.board.rows, game.piece
    assert piece is not None
    places: dict[frozenset[tuple[int, int]], list[moves.Placement]] = {}
    for kind in sorted({goal.kind for goal in goals}):
        start = moves.position_of(piece) if kind == piece.kind else moves.spawned(rules, rows, kind)
        for place in moves.placements(rules, rows, start, way):
            places.setdefault(frozenset(place.cells(rules)), []).append(place)
    # These rules may call a spin what the protocol does not, or the other way round.
    found = [
        max(alike, key=lambda place: (place.spin == goal.spin, place.spin))
        for goal in goals
        if (alike := places.get(frozenset(goal.cells(rules))))
    ]
    if found or not places:
        return found
    wanted = set(goals[0].cells(rules))
    return places[max(places, key=lambda cells: (len(cells & wanted), -sum(y for _, y in cells)))]


def _randomizer(rules: Rules) -> str:
    names = {BAG: "seven_bag", UNIFORM: "uniform"} if len(rules.kinds) == KINDS else {}
    return names.get(rules.randomiser, "unknown")


def _start_of(game: Game) -> messages.Start:
    assert game.piece is not None
    board, tally, previews = Board(game.board), game.tally, game.rules.previews
    bag = sorted({PIECES[kind] for kind in game.queue.left_in_bag(previews)})
    randomizer = _randomizer(game.rules)
    rows = [[board[x, y] or None for x in range(WIDTH)] for y in range(board.height)]
    return messages.Start(
        rows + [[None] * WIDTH] * (HEIGHT - board.height),
        [PIECES[kind] for kind in (game.piece.kind, *game.queue.peek(previews))],
        PIECES.get(game.held),
        tally.combo + 1,
        tally.chain > 0,
        {"type": randomizer} | ({"bag_state": bag} if randomizer == "seven_bag" else {}),
    )
