"""Playing from Python: a piece at a time, or a frame at a time."""

import copy
import os
from array import array
from collections.abc import Hashable, Iterable
from pathlib import Path

from tilecade.blocks import moves
from tilecade.blocks.api import legal
from tilecade.blocks.api.pickling import teach_pickle
from tilecade.blocks.api.scripts import Opening, Script, replay_of
from tilecade.blocks.bot.keys import simulate
from tilecade.blocks.bot.search import best_choices, situation_in
from tilecade.blocks.engine import board as engine_board
from tilecade.blocks.engine import game as engine
from tilecade.blocks.engine.chance import HOLE_STREAM, PIECE_STREAM, SEEDS, stream
from tilecade.blocks.engine.controls import GARBAGE, GIVE_UP, RELEASE, STEP_DOWN
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.pieces import KIND, LETTERS
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.formats.fumen.position import fumen_of, position_in
from tilecade.blocks.match.position import Position, picture_of
from tilecade.blocks.match.scripted import TICK
from tilecade.blocks.match.track import MOST_ROWS_AN_ATTACK
from tilecade.blocks.model.board import Board
from tilecade.blocks.model.vocabulary import (
    KINDS,
    PIECES,
    Clear,
    Key,
    Piece,
    Placement,
)
from tilecade.blocks.rules.rule_sets import RULE_SETS, USUAL_RULES
from tilecade.integers import integer

teach_pickle()

RulesChoice = str | os.PathLike[str] | Rules


class Game:
    def __init__(
        self,
        rules: RulesChoice = USUAL_RULES,
        seed: int = 0,
        *,
        level: int | None = None,
        levels_rise: bool = False,
        board: str = "",
        queue: Iterable[str] = (),
        hold: str | None = None,
    ) -> None:
        """`rules` is a rule set's name, or the path of its file.

        `board` is a picture, top row first. `queue` starts with the piece in play.
        """
        ruled = rules_of(rules)
        seed = integer(seed, "the seed") % SEEDS
        level = ruled.first_level if level is None else integer(level, "the level")
        if level < ruled.first_level:
            raise ValueError(f"under the {ruled.name} rules the first level is {ruled.first_level}")
        if hold and Key.HOLD not in ruled.actions:
            raise ValueError(f"the {ruled.name} rules have no hold")
        game = engine.Game(ruled, seed, level=level, levels_rise=bool(levels_rise), countdown=1)
        position = None
        if (kinds := [KINDS[Piece(letter)] for letter in queue]) or board or hold:
            game.arrange(_starting_board(board, ruled), kinds, KINDS[Piece(hold)] if hold else 0)
            position = Position(
                picture_of(game.board), "".join(map(LETTERS.__getitem__, kinds)), str(hold or "")
            )
        game.step()
        self._history: list[tuple[engine.Game, int]] = []  # each with its count of inputs
        self._game = game
        self._opening: Opening | None = Opening(ruled, seed, level, bool(levels_rise), position)
        self._inputs = array("i")

    @classmethod
    def from_fumen(cls, text: str, page: int = 0) -> "Game":
        """Start a modern game from a page's field, with its quiz's hold and queue, or its piece."""
        board, queue, hold = position_in(text, integer(page, "the page"))
        return cls(board=board, queue=queue, hold=hold)

    def fumen(self) -> str:
        """Return the field as one page, with hold, the piece in play and the previews as a quiz."""
        return fumen_of(self._game)

    def legal_placements(self) -> list[Placement]:
        """Return all that the piece in play can reach, and then the one that hold would bring."""
        return legal.legal_placements(self._game)

    def is_legal(self, placement: Placement) -> bool:
        return legal.find(self._game, placement) is not None

    def suggest(self, *, depth: int = 5, width: int = 6) -> Placement:
        """Return the bot's choice. It looks `depth` pieces ahead, along `width` lines of play."""
        game, depth, width = self._game, integer(depth, "the depth"), integer(width, "the width")
        if game.piece is None:
            raise ValueError("no piece is in play")
        situation = situation_in(game, True)
        way = legal.way_of(game)
        choices = best_choices(game.rules, situation, depth=depth, width=width, way=way)
        for choice in choices:
            if self.is_legal(placement := legal.named(game.rules, choice.placement)):
                return placement
        raise ValueError("the piece in play has no room")

    def keys_for(self, placement: Placement) -> list[Key]:
        """Return the fewest taps that make a placement. Give them to `step` all at once."""
        goal, game = legal.checked(self._game, placement), self._game
        rules, rows, holds = game.rules, game.board.rows, placement.piece != self.piece
        start = legal.start_of(game, goal.kind)
        path = moves.key_path(rules, rows, start, goal, legal.way_of(game))
        assert path is not None
        # The path says only "sink", so a stand-in piece follows it to count the rows.
        piece = FallingPiece(rules, game.board, start.kind, start.x, start.y, start.orientation)
        keys = [Key.HOLD] if holds else []
        simulate(game, piece, Key.HOLD)  # at 20G it lands as it appears
        has_drop = Key.DROP in rules.actions
        for key in path if has_drop else [*path, moves.SINK]:
            keys += _followed(game, piece, key)
        keys.append(Key.DROP if has_drop else Key.DOWN)
        return _up_to_the_lock(game, keys, goal) if rules.lock_resets else keys

    def push(self, placement: Placement) -> Clear:
        """Lock a piece and bring the next. It takes half a second, and earns no drop points."""
        place = legal.checked(self._game, placement)
        self._history.append((self._game.copy(), len(self._inputs)))
        return legal.play(self._game, place, self._inputs)

    def play(self, placement: Placement) -> Clear:
        """Do as `push` does, but keep nothing for `pop`: quicker, and far smaller."""
        return legal.play(self._game, legal.checked(self._game, placement), self._inputs)

    def pop(self) -> None:
        """Go back to before the last `push`, with the queue, hold and chains as they were."""
        if not self._history:
            raise IndexError("nothing has been pushed")
        self._game, count = self._history.pop()
        del self._inputs[count:]

    def step(self, *keys: Key) -> Clear:
        """Tap the keys in order, and let a sixtieth of a second pass."""
        taps = _taps(self._game.rules, [Key(integer(key, "a key")) for key in keys])
        self._inputs.extend([*taps, TICK])
        return legal.clear_of(self._game.step(taps))

    def receive(self, rows: int) -> None:
        """Queue an opponent's attack."""
        rows = integer(rows, "the number of rows")
        if not 1 <= rows <= MOST_ROWS_AN_ATTACK:
            raise ValueError(f"an attack is from 1 to {MOST_ROWS_AN_ATTACK} rows, not {rows}")
        self._inputs.append(GARBAGE + rows)
        self._game.receive(rows)

    def copy(self) -> "Game":
        """Return the same position, with nothing to pop."""
        twin = copy.copy(self)
        twin._game, twin._history = self._game.copy(), []
        twin._inputs = self._inputs[:]
        return twin

    def redrawn(self, seed: int) -> "Game":
        """Return a copy in which all that a player cannot see is drawn afresh, from that seed."""
        twin, seed = self.copy(), integer(seed, "the seed") % SEEDS
        twin._game.queue.redraw(self._pieces_seen(), stream(seed, PIECE_STREAM))
        twin._game.garbage.redraw(stream(seed, HOLE_STREAM))
        twin._opening, twin._inputs = None, array("i")
        return twin

    def position(self) -> Hashable:
        """Return a value that is equal for games that a player sees alike, whatever the colours.

        The score, the time and the unseen pieces are not part of it.
        """
        game, piece, tally = self._game, self._game.piece, self._game.tally
        return (
            *(game.rules.digest, game.level, game.ending, tuple(game.board.rows), game.timers()),
            piece and (piece.kind, piece.orientation, piece.x, piece.y, piece.spin, piece.rested),
            *(game.held, game.hold_used, self.queue, self.bag, tally.combo),
            tally.chain if game.rules.surge_from else self.back_to_back,
            tuple(game.garbage.to_come(game.frames)),
        )

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the game so far, for `tilecade blocks replay`."""
        Path(path).write_bytes(replay_of([script_of(self, "")]))

    def _pieces_seen(self) -> int:
        """With no previews, the legal placements still tell what an empty hold would bring."""
        game = self._game
        return max(game.rules.previews, self.can_hold and not game.held)

    @property
    def bag(self) -> tuple[Piece, ...]:
        """The pieces that may come after the previews: what is left of the bag, or else all."""
        kinds = self._game.queue.left_in_bag(self._game.rules.previews)
        return tuple(map(PIECES.__getitem__, kinds))

    @property
    def rules(self) -> str:
        return self._game.rules.name

    @property
    def board(self) -> Board:
        return Board(self._game.board)

    @property
    def piece(self) -> Piece | None:
        """The one in play."""
        return PIECES[self._game.piece.kind] if self._game.piece else None

    @property
    def piece_cells(self) -> tuple[tuple[int, int], ...]:
        return tuple([(x, y) for x, y, _ in self._game.piece_cells()])

    @property
    def hold(self) -> Piece | None:
        return PIECES.get(self._game.held)

    @property
    def can_hold(self) -> bool:
        return legal.can_hold(self._game)

    @property
    def queue(self) -> tuple[Piece, ...]:
        """The previews."""
        return tuple(map(PIECES.__getitem__, self._game.queue.peek(self._game.rules.previews)))

    @property
    def over(self) -> bool:
        return bool(self._game.ending)

    @property
    def score(self) -> int:
        return self._game.tally.score

    @property
    def lines(self) -> int:
        return self._game.tally.lines

    @property
    def level(self) -> int:
        return self._game.level

    @property
    def combo(self) -> int:
        """How many pieces in a row have cleared lines, if the rules reward chains."""
        return self._game.tally.combo + 1

    @property
    def back_to_back(self) -> bool:
        """Whether the next difficult clear would be back-to-back."""
        return self._game.tally.chain > 0

    @property
    def incoming(self) -> int:
        """How many grey rows are waiting."""
        return self._game.garbage.waiting()

    def __str__(self) -> str:
        """The field, with the piece in play in small letters, and then hold and the previews."""
        game, board = self._game, self.board
        falling = {(x, y): LETTERS[cell & KIND].lower() for x, y, cell in game.piece_cells()}
        top = max(game.rules.visible, len(board.rows), *(y + 1 for _, y in falling))
        rows = (
            "".join(falling.get((x, y)) or board[x, y] or "." for x in range(board.width))
            for y in reversed(range(top))
        )
        return "\n".join([*rows, f"hold {self.hold or '-'}, next {''.join(self.queue) or '-'}"])


def engine_of(game: Game) -> engine.Game:
    return game._game


def inputs_of(game: Game) -> "array[int]":
    return game._inputs


def script_of(game: Game, name: str) -> Script:
    if game._opening is None:
        raise ValueError("a redrawn game has no replay, since no seed deals its pieces")
    return Script(name, game._opening, game._inputs)


def send(rows: int, game: Game) -> None:
    """Unlike `receive`, it takes any number."""
    for sent in range(0, rows, MOST_ROWS_AN_ATTACK):
        game.receive(min(rows - sent, MOST_ROWS_AN_ATTACK))


def give_up(game: Game) -> None:
    game._inputs.extend([GIVE_UP, TICK])
    game._game.step([GIVE_UP])


def rules_of(choice: RulesChoice) -> Rules:
    if isinstance(choice, Rules):
        return choice
    if not isinstance(choice, str | os.PathLike):
        raise ValueError(f"the rules must be a name or a path, not {choice!r}")
    return RULE_SETS.find(choice)


def _starting_board(picture: str, rules: Rules) -> engine_board.Board:
    """Full rows are left out, as a fumen's are: no piece has earned them."""
    board = moves.board_from_rows(picture.split()[::-1], rules)
    for y in reversed(board.full_rows()):
        board.remove_row(y)
    return board


def _followed(game: engine.Game, piece: FallingPiece, key: int) -> list[Key]:
    if key == moves.SINK:
        return [Key.DOWN for _ in iter(piece.fall, False)]
    simulate(game, piece, key)
    return [Key(key)]


def _up_to_the_lock(game: engine.Game, keys: list[Key], goal: moves.Placement) -> list[Key]:
    """A piece that has used up its moves on the ground locks by itself, there or too soon."""
    rules, taps = game.rules, _taps(game.rules, keys)
    locks = [event.lock for event in game.copy().step(taps) if event.lock]
    if locks and (tuple(cell[:2] for cell in locks[0].cells), locks[0].spin) != (
        goal.cells(rules),
        goal.spin,
    ):
        raise ValueError(f"the piece would lock on the way, after {rules.lock_resets} moves")
    while _locks_by_keys(game, keys[:-1]):
        keys = keys[:-1]
    return keys


def _locks_by_keys(game: engine.Game, keys: list[Key]) -> bool:
    twin = game.copy()
    twin.floating = True  # so that the frame's time does not count
    return any(event.lock for event in twin.step(_taps(game.rules, keys)))


def _taps(rules: Rules, keys: list[Key]) -> list[int]:
    return [code for key in keys for code in _tap(rules, key)]


def _tap(rules: Rules, key: Key) -> tuple[int, ...]:
    """A tap of the down key is always one row. With no drop key, it locks a grounded piece."""
    if key == Key.DOWN and key in rules.actions:
        if not rules.down_steps:
            return int(key), STEP_DOWN, key + RELEASE
        if not (rules.down_locks or Key.DROP in rules.actions):
            return (STEP_DOWN,)
    return int(key), key + RELEASE
