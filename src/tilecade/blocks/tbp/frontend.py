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

SECONDS_TO_START = 15
SECONDS_TO_ANSWER = 5
MOST_UNEXPECTED = 200  # messages between two answers


class ForfeitError(Exception):
    """The bot has lost by its own fault. The message completes "The bot forfeits: "."""


class Channel(Protocol):
    """The lines to and from a bot. No method may block."""

    def send(self, line: bytes) -> None: ...

    def receive(self) -> Iterable[bytes]:
        """Return a few of the lines that have come, or raise ForfeitError if no more can."""

    def close(self) -> None: ...


class Frontend:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._awaited: type[Message] | None = Info
        self._frames_left = SECONDS_TO_START * FRAMES_A_SECOND
        self._unexpected = 0
        self._told: State | None = None

    @property
    def is_waiting(self) -> bool:
        return self._awaited is not None

    def listen(self, rules: Rules) -> list[Move] | None:
        """Call once a frame. Return the moves that were asked for, if they have come."""
        suggested = None
        for line in self._channel.receive():
            try:
                message = messages.decode(line) if line.strip() else None
            except messages.MessageError as error:
                raise ForfeitError(f"it printed rubbish ({error})") from error
            suggested = self._handle(message, rules) or suggested
        self._frames_left -= self.is_waiting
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

    def ask(self) -> None:
        self._awaited, self._frames_left = Suggestion, SECONDS_TO_ANSWER * FRAMES_A_SECOND
        self._send(messages.Suggest())

    def legal_placements(self, suggested: list[Move]) -> list[moves.Placement]:
        assert self._told is not None
        if places := self._told.reachable(suggested):
            return places
        at, spin = suggested[0].location, suggested[0].spin
        move = f"{at.type} {at.orientation} at {at.x}, {at.y}, spin {spin}"
        raise ForfeitError(f"it suggested an impossible move ({move[:60]})")

    def end(self) -> None:
        self._send(*([messages.Stop()] if self._told else []), messages.Quit())
        self._channel.close()

    def _handle(self, message: Message | None, rules: Rules) -> list[Move] | None:
        match message:
            case Info() if self._awaited is Info:
                self._awaited = Ready
                self._send(messages.Rules(_randomizer(rules)))
            case Ready() if self._awaited is Ready:
                self._awaited = None
            case messages.Error(reason):
                raise ForfeitError(f"it refused to play ({reason[:40]!a})")
            case Suggestion([]) if self._awaited is Suggestion:
                self._send(messages.Suggest())  # it may not have searched yet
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


def _randomizer(rules: Rules) -> str:
    names = {BAG: "seven_bag", UNIFORM: "uniform"} if len(rules.kinds) == KINDS else {}
    return names.get(rules.randomiser, "unknown")


def _start_of(game: Game) -> messages.Start:
    assert game.piece is not None
    board, tally, previews = Board(game.board), game.tally, game.rules.previews
    dealt = tally.pieces + bool(game.held) + 1 + previews
    coming = game.queue.copy().peek(previews + KINDS - dealt % KINDS)
    bag = sorted(PIECES[kind] for kind in coming[previews:])  # their order is a secret
    randomizer = _randomizer(game.rules)
    rows = [[board[x, y] or None for x in range(WIDTH)] for y in range(board.height)]
    return messages.Start(
        rows + [[None] * WIDTH] * (HEIGHT - board.height),
        [PIECES[kind] for kind in (game.piece.kind, *coming[:previews])],
        PIECES.get(game.held),
        tally.combo + 1,
        tally.chain > 0,
        {"type": randomizer} | ({"bag_state": bag} if randomizer == "seven_bag" else {}),
    )
