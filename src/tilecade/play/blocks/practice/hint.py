"""Practice's hint: where the bot would put the piece, worked out a little in each frame."""

from dataclasses import replace

from tilecade.blocks.bot.keys import steering_way
from tilecade.blocks.bot.search import Choice, Search, situation_in
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import cells_at
from tilecade.ui.views.blocks import MOST_CALLOUTS, STEADY, BoardView, Callout

_NODES_A_FRAME = 150


class Hint:
    def __init__(self) -> None:
        self._wanted = False
        self._piece: FallingPiece | None = None
        self._search: Search | None = None
        self._choice: Choice | None = None
        self._pieces = 0  # that had locked when the search began

    def toggle(self) -> None:
        self._wanted = not self._wanted

    def tick(self, game: Game) -> None:
        piece = game.piece if self._wanted else None
        if piece is not self._piece:
            choice, self._piece = self._choice, piece
            if piece and choice and choice.hold and self._has_just_held(game):
                self._choice = choice._replace(hold=False)
                return
            self._choice, self._pieces = None, game.tally.pieces
            self._search = (
                Search(game.rules, situation_in(game, True), way=steering_way(game))
                if piece
                else None
            )
        if search := self._search:
            search.advance(_NODES_A_FRAME)
            if search.finished:
                self._search, self._choice = None, next(iter(search.choices()), None)

    def shown_on(self, board: BoardView) -> BoardView:
        if self._choice is None or self._piece is None:
            return board
        hold, (kind, orientation, x, y, spin) = self._choice
        words = (["HOLD FIRST"] if hold else []) + (["SPIN IT IN"] if spin else [])
        callouts = (*(Callout(text, kind, STEADY) for text in words), *board.callouts)
        cells = cells_at(self._piece.rules.shapes[kind][orientation], x, y)
        return replace(board, hint=cells, callouts=callouts[:MOST_CALLOUTS])

    def _has_just_held(self, game: Game) -> bool:
        return game.hold_used and game.tally.pieces == self._pieces
