"""What a fumen page gives a game to start from. Its quiz comment has hold and the queue."""

from itertools import takewhile

from tilecade.blocks.formats.fumen.digits import FumenError
from tilecade.blocks.formats.fumen.pages import decode_fumen
from tilecade.blocks.formats.fumen.quiz import Quiz, quiz_in
from tilecade.blocks.model.vocabulary import KINDS


def start_in(text: str, page: int = 0) -> tuple[str, str, str]:
    """Return the field, the queue and hold.

    Full rows are left out, since a game never starts a piece with one on the board.
    """
    pages = decode_fumen(text)
    if not -len(pages) <= page < len(pages):
        raise FumenError(f"the fumen's pages are 0 to {len(pages) - 1}, so there is no {page}")
    wanted = pages[page]
    board = "\n".join(row for row in wanted.board.split() if "." in row)
    quiz = quiz_in(wanted.comment) or Quiz("", "")
    hold, queue = ("".join(takewhile(KINDS.__contains__, each)) for each in (quiz.hold, quiz.queue))
    if not queue and wanted.placement:
        queue = str(wanted.placement.piece)
    return board, queue, hold
