"""A position to play from, as a fumen page whose quiz comment gives hold and the queue."""

import re

from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.field import Board
from tilecade.blocks.fumen import FumenPage, decode_fumen, encode_fumen
from tilecade.blocks.fumen_digits import FumenError
from tilecade.blocks.position import Position

_QUIZ = re.compile(r"#Q=\[([IOTSZJL]?)\]\(([IOTSZJL]?)\)([IOTSZJL]*)")


def position_in(text: str, page: int = 0) -> Position:
    """Full rows are left out, since a game never starts a piece with one on the board."""
    pages = decode_fumen(text)
    if not -len(pages) <= page < len(pages):
        raise FumenError(f"the fumen's pages are 0 to {len(pages) - 1}, so there is no {page}")
    *earlier, wanted = pages[: page % len(pages) + 1]
    board = "\n".join(row for row in wanted.board.split() if "." in row)
    quiz = _QUIZ.match("".join(wanted.comment.split()))
    if quiz is None:
        return Position(board, str(wanted.placement.piece) if wanted.placement else "")
    hold, queue = quiz[1], quiz[2] + quiz[3]
    since = max((i + 1 for i, p in enumerate(earlier) if p.comment != wanted.comment), default=0)
    for each in earlier[since:]:
        if each.placement and each.lock:
            hold, queue = _after_playing(each.placement.piece, hold, queue)
    return Position(board, queue, hold)


def fumen_of(game: Game) -> str:
    coming = [game.piece.kind] if game.piece else []
    coming += game.queue.copy().peek(game.rules.previews)
    hold, queue = LETTERS[game.held].strip("."), "".join(LETTERS[kind] for kind in coming)
    quiz = f"#Q=[{hold}]({queue[:1]}){queue[1:]}"
    return encode_fumen([FumenPage(str(Board(game.board)), comment=quiz)])


def _after_playing(piece: str, hold: str, queue: str) -> tuple[str, str]:
    if queue[:1] == piece:
        return hold, queue[1:]
    if hold == piece:
        return queue[:1], queue[1:]
    if not hold and queue[1:2] == piece:
        return queue[0], queue[2:]
    return hold, queue
