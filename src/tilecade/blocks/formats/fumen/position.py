"""A position to play from, as a fumen page whose quiz comment gives hold and the queue."""

from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.formats.fumen.digits import FumenError
from tilecade.blocks.formats.fumen.pages import WIDTH, FumenPage, encode_fumen
from tilecade.blocks.formats.fumen.quiz import Quiz
from tilecade.blocks.formats.fumen.start import start_in
from tilecade.blocks.match.position import Position
from tilecade.blocks.model.board import Board


def position_in(text: str, page: int = 0) -> Position:
    return Position(*start_in(text, page))


def fumen_of(game: Game) -> str:
    if game.board.width != WIDTH:
        raise FumenError(f"a fumen is {WIDTH} columns wide, and this field is {game.board.width}")
    coming = [game.piece.kind] if game.piece else []
    coming += game.queue.copy().peek(game.rules.previews)
    hold, queue = LETTERS[game.held].strip("."), "".join(LETTERS[kind] for kind in coming)
    return encode_fumen([FumenPage(str(Board(game.board)), comment=str(Quiz(hold, queue)))])
