"""A position to play from, as a fumen page whose quiz comment gives hold and the queue."""

from itertools import takewhile

from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.formats.fumen.digits import FumenError
from tilecade.blocks.formats.fumen.pages import WIDTH, FumenPage, decode_fumen, encode_fumen
from tilecade.blocks.formats.fumen.quiz import Quiz, quiz_in
from tilecade.blocks.match.position import Position
from tilecade.blocks.model.board import Board
from tilecade.blocks.model.vocabulary import KINDS


def position_in(text: str, page: int = 0) -> Position:
    """Full rows are left out, since a game never starts a piece with one on the board."""
    pages = decode_fumen(text)
    if not -len(pages) <= page < len(pages):
        raise FumenError(f"the fumen's pages are 0 to {len(pages) - 1}, so there is no {page}")
    wanted = pages[page]
    board = "\n".join(row for row in wanted.board.split() if "." in row)
    quiz = quiz_in(wanted.comment) or Quiz("", "")
    hold, queue = ("".join(takewhile(KINDS.__contains__, each)) for each in (quiz.hold, quiz.queue))
    if not queue and wanted.placement:
        queue = str(wanted.placement.piece)
    return Position(board, queue, hold)


def fumen_of(game: Game) -> str:
    if game.board.width != WIDTH:
        raise FumenError(f"a fumen is {WIDTH} columns wide, and this field is {game.board.width}")
    coming = [game.piece.kind] if game.piece else []
    coming += game.queue.copy().peek(game.rules.previews)
    hold, queue = LETTERS[game.held].strip("."), "".join(LETTERS[kind] for kind in coming)
    return encode_fumen([FumenPage(str(Board(game.board)), comment=str(Quiz(hold, queue)))])
