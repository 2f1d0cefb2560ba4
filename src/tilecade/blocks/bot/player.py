"""The bot as a player: it searches a little in each frame, and then steers the piece."""

from tilecade.blocks.bot.mind import Mind
from tilecade.blocks.bot.pilot import Pilot
from tilecade.blocks.bot.search import ALL_NODES, Search, situation_in
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import FRAME

_FEWEST_NODES_A_FRAME = 110
_MOST_NODES_A_FRAME = 450  # so that no frame is late
_NODES_A_LINE = 24  # for each piece that it looks at, roughly
_THINKING = 0.75  # the share of a piece's time
# Everyone gets the same pieces, so equal bots vary their openings and pace, or they would all draw.
_OPENING_PIECES = 6
_OPENING_MISTAKES = 50
_MOST_FRAMES_OFF = 2


class BotPlayer(Pilot):
    """Plays one seat. The same seed and the same game always give the same inputs.

    A bot that is not `paced` does all its thinking at once, and never waits.
    """

    def __init__(
        self, strength: int, seed: int = 0, *, speed: float | None = None, paced: bool = True
    ) -> None:
        self._mind = mind = Mind(strength, seed)
        super().__init__((speed or mind.strength.speed) if paced else None)
        self._search: Search | None = None
        self._nodes_a_frame = ALL_NODES
        if paced:
            frames = self._frames_a_piece * _THINKING
            nodes_a_line = max(1, mind.strength.depth) * _NODES_A_LINE
            mind.width = max(1, min(mind.width, int(frames * _MOST_NODES_A_FRAME / nodes_a_line)))
            needed = int(1.5 * mind.width * nodes_a_line / frames)
            self._nodes_a_frame = min(max(needed, _FEWEST_NODES_A_FRAME), _MOST_NODES_A_FRAME)

    def _consider(self, game: Game, piece: FallingPiece) -> None:
        mind, way = self._mind, self._planning_way(game)
        situation = situation_in(game, not _is_last_chance(game, piece))
        if self._frames_a_piece:
            self._drop_due += mind.chance.below(2 * _MOST_FRAMES_OFF + 1) - _MOST_FRAMES_OFF
        if mind.strength.depth:
            self._choices, self._search = [], mind.search(game.rules, situation, way)
        else:
            self._choices = mind.at_random(game.rules, situation, way)

    def _think(self, game: Game, hurry: bool) -> bool:
        mind, search = self._mind, self._search
        if search is None:
            return True
        search.advance(self._nodes_a_frame)
        if not (search.finished or (hurry and search.has_answer)):
            return False
        opening = self._frames_a_piece and game.tally.pieces < _OPENING_PIECES
        mistakes = _OPENING_MISTAKES if opening else mind.strength.mistakes
        self._choices = mind.with_mistakes(search.choices(), mistakes)
        return True


def _is_last_chance(game: Game, piece: FallingPiece) -> bool:
    """Say whether the piece may lock at the end of this frame."""
    rows = max(piece.bottom() - game.board.stack_height, 0) + 1
    return piece.rested + 1 >= game.rules.lock_frames and rows * game.row_time <= FRAME
