"""The bot as a player: it searches a little in each frame, and then steers the piece.

It judges about a hundred fields in a frame, and presses keys at its strength's pace. If gravity
takes the piece off its path, it finds a new one, or takes the best choice that is still in reach.
"""

from tilecade.blocks.bot.keys import KeyPresser, position_of, steering_way
from tilecade.blocks.bot.search import Choice, Search, Situation
from tilecade.blocks.bot.strengths import STRENGTHS, STRONGEST
from tilecade.blocks.bot.weights import can_tuck
from tilecade.blocks.engine.chance import SEEDS, stream
from tilecade.blocks.engine.controls import DROP, HOLD
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import AT_ONCE, FRAME
from tilecade.blocks.moves import AT_20G, FROM_ABOVE, key_path, placements

_NODES_A_FRAME = 110
_ALL_NODES = 1 << 30
_BOT_STREAM = 3
# Everyone gets the same pieces, so equal bots vary their openings and pace, or they would all draw.
_OPENING_PIECES = 6
_OPENING_MISTAKES = 50
_MOST_EXTRA_FRAMES = 3
_FRAMES_TO_STEER = 20  # with fewer left above the stack, keys come all at once
_FRAMES_TO_SPARE = 6  # of the lock delay
_MOST_SETBACKS = 16  # or gravity could undo the same upward kick for ever


class BotPlayer:
    """Plays one seat. The same seed and the same game always give the same inputs.

    A bot that is not `paced` does all its thinking at once, and never waits.
    """

    def __init__(self, strength: int, seed: int = 0, *, paced: bool = True) -> None:
        if not 0 <= strength <= STRONGEST:
            raise ValueError(f"the strength must be from 0 to {STRONGEST}, not {strength}")
        self._strength = STRENGTHS[strength]
        self._chance = stream(seed % SEEDS, _BOT_STREAM)
        self._paced = paced
        self._presser = KeyPresser()
        self._piece: FallingPiece | None = None
        self._turn: tuple[int, list[int]] = (0, [])  # pieces locked, and the rows
        self._search: Search | None = None
        self._choices: list[Choice] = []  # the first is the one that it is steering to
        self._row_time = AT_ONCE
        self._wait = 0  # frames until the next key
        self._age = 0  # frames since the turn began
        self._lowest = 0  # the lowest row from which it has planned for this piece
        self._setbacks = 0  # plans made since, from no lower

    def inputs(self, game: Game) -> list[int]:
        """Return the presses and releases for the game's next step. Call it once a frame."""
        piece = game.piece
        if piece is not self._piece:
            self._piece = piece
            self._presser.forget()
            if piece:
                self._begin(game, piece)
        if piece is None:
            return self._presser.release()
        self._wait -= 1
        self._age += 1
        hurry = not self._paced or self._must_hurry(game, piece)
        if self._search:
            self._think(self._search, hurry)
            if self._paced and (self._search or not _is_last_chance(game, piece)):
                return self._presser.release()
        if self._wait > 0 and not hurry:
            return self._presser.release()
        return self._steer(game, piece, hurry)

    def _begin(self, game: Game, piece: FallingPiece) -> None:
        turn = (game.tally.pieces, game.board.rows[:])
        swapped = turn == self._turn and game.hold_used and self._choices and self._choices[0].hold
        self._turn = turn
        self._lowest, self._setbacks = piece.bottom() + 1, 0
        if swapped:
            self._choices = [Choice(False, each.placement) for each in self._choices if each.hold]
            return
        rules, strength = game.rules, self._strength
        self._row_time = game.row_time
        self._wait = strength.first_key
        self._age = -self._chance.below(_MOST_EXTRA_FRAMES + 1)
        self._choices = []
        self._search = None
        if not strength.depth:
            way = AT_20G if self._row_time == AT_ONCE else FROM_ABOVE
            found = placements(rules, game.board.rows, position_of(piece), way)
            if found:
                self._choices = [Choice(False, found[self._chance.below(len(found))])]
            return
        situation = Situation(
            game.board.rows,
            position_of(piece),
            game.held,
            game.queue.peek(rules.previews),
            game.tally.combo,
            game.tally.chain > 0,
            game.garbage.waiting(),
            strength.holds and not (game.hold_used or _is_last_chance(game, piece)),
        )
        # A piece that may land while the bot thinks is planned for as if it had.
        falls_fast = self._paced and self._row_time < 2 * FRAME
        way = AT_20G if can_tuck(rules) and falls_fast else steering_way(game)
        self._search = Search(rules, situation, depth=strength.depth, width=strength.width, way=way)

    def _must_hurry(self, game: Game, piece: FallingPiece) -> bool:
        """Say whether the piece would lock, or sink into the stack, at the bot's own pace."""
        if self._presser.has_only_the_drop_left():
            return False
        can_rest = game.rules.lock_frames > _FRAMES_TO_SPARE
        if can_rest and (self._search or piece.rested or self._row_time == AT_ONCE):
            return piece.rested >= game.rules.lock_frames - _FRAMES_TO_SPARE
        rows = max(piece.y - game.board.stack_height, 0) + 1
        return rows * self._row_time < _FRAMES_TO_STEER * FRAME

    def _think(self, search: Search, hurry: bool) -> None:
        search.advance(_NODES_A_FRAME if self._paced else _ALL_NODES)
        if search.finished or (hurry and search.has_answer):
            self._search = None
            self._choices = search.choices()
            opening = self._paced and self._turn[0] < _OPENING_PIECES
            mistakes = _OPENING_MISTAKES if opening else self._strength.mistakes
            if self._chance.below(100) < mistakes:
                self._choices[:2] = self._choices[1::-1]

    def _steer(self, game: Game, piece: FallingPiece, hurry: bool) -> list[int]:
        presser = self._presser
        if not presser.is_on_path(piece):
            self._plan(game, piece)
        early = self._paced and self._age < self._strength.drop
        if early and presser.has_only_the_drop_left() and DROP in game.rules.actions:
            return presser.release()
        taps_down = self._strength.next_key <= 2
        codes = presser.press(game, piece, all_at_once=hurry, taps_down=taps_down)
        self._wait = 0 if presser.is_lowering else self._strength.next_key
        return codes

    def _plan(self, game: Game, piece: FallingPiece) -> None:
        """Find the keys to the best choice that is still in reach; with none, just drop."""
        rules, rows, way = game.rules, game.board.rows, steering_way(game)
        start = position_of(piece)
        self._setbacks = 0 if piece.bottom() < self._lowest else self._setbacks + 1
        self._lowest = min(self._lowest, piece.bottom())
        gives_up = self._setbacks > _MOST_SETBACKS
        within_reach = [] if gives_up else placements(rules, rows, start, way)
        self._choices = [
            each for each in self._choices if each.hold or each.placement in within_reach
        ]
        if not self._choices:
            self._presser.follow([], piece)
        elif self._choices[0].hold:
            self._presser.follow([HOLD], piece)
        else:
            keys = key_path(rules, rows, start, self._choices[0].placement, way)
            self._presser.follow(keys or [], piece)


def _is_last_chance(game: Game, piece: FallingPiece) -> bool:
    """Say whether the piece may lock at the end of this frame."""
    rows = max(piece.bottom() - game.board.stack_height, 0) + 1
    return piece.rested + 1 >= game.rules.lock_frames and rows * game.row_time <= FRAME
