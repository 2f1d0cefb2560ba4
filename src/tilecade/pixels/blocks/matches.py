"""A falling-blocks game: our boards side by side with their name plates, and any others."""

from functools import lru_cache
from typing import NamedTuple

from tilecade.pixels import font
from tilecade.pixels.art import box
from tilecade.pixels.blocks import rivals, watching
from tilecade.pixels.blocks.boards import draw_board
from tilecade.pixels.blocks.layout import BOARD_WIDTH, NARROW_WIDTH, plan_of
from tilecade.pixels.canvas import Canvas, blank
from tilecade.pixels.palette import NIGHT, SLATE, WHITE, Colour
from tilecade.pixels.rect import Rect
from tilecade.ui.views.blocks import BoardView, MatchView

_ABOVE_FIELD = 10  # the pieces come in over the top, so the field sits this far below the middle
_WIDEST_GAP = 40


class _Words(NamedTuple):
    text: str
    colour: Colour
    style: font.Style = font.PLAIN


def draw_match(canvas: Canvas, area: Rect, match: MatchView, colour_blind: bool) -> list[Rect]:
    """Draw our boards in the middle of an area and any others around them; return our fields."""
    count, crowded = len(match.boards), bool(match.others)
    line = Rect(area.x + 4, max(1, area.centery - 156), area.width - 8, font.HEIGHT)
    if not count:
        watching.draw_all(canvas, area.inflate(0, -24).move(0, 12), match.others, colour_blind)
        font.write(canvas, match.caption, line, SLATE.light, align=0.5)
        return []
    narrow = crowded and count * BOARD_WIDTH + 2 * rivals.NARROWEST > area.width
    room = NARROW_WIDTH if narrow else BOARD_WIDTH if crowded else area.width // count
    pitch, plans = room, [plan_of(board, room, narrow) for board in match.boards]
    if crowded:
        side = area.with_width((area.width - count * pitch) // 2).move(0, _ABOVE_FIELD + 6)
        sides = (side, side.with_right(area.right))
        rivals.draw_around(canvas, sides, match.others, match.boards, colour_blind)
    else:
        pitch = min(room, plans[0].case.width + _WIDEST_GAP)
    alone = count == 1 and not crowded
    fields = []
    for index, (board, plan) in enumerate(zip(match.boards, plans, strict=True)):
        x = area.centerx + pitch * (2 * index + 1 - count) // 2
        case = plan.case.centred_on(x, area.centery + _ABOVE_FIELD)
        draw_board(canvas, case, plan, board, colour_blind)
        fields.append(plan.field.move(case.x, case.y))
        if words := tuple(
            each for each in _plate(board, match.caption if alone else "") if each.text
        ):
            plate = _name_plate(words, room if alone else min(pitch, max(case.width, BOARD_WIDTH)))
            canvas.blit(plate, (case.centerx - plate.rect.centerx, case.bottom + 1))
    if not alone:
        # Pieces come in over the middle of a field, so the caption keeps clear of that.
        font.write(canvas, match.caption, line, SLATE.light, align=0 if count == 1 else 0.5)
    return fields


def _plate(board: BoardView, caption: str) -> list[_Words]:
    name = _Words(font.shorten(board.name, BOARD_WIDTH // 3, font.BOLD), WHITE, font.BOLD)
    if caption or board.attacker == board.target:
        detail = f"· rows from {board.attacker}" if board.attacker else ""
        return [name, _Words(caption or detail, SLATE.light)]
    if board.lost:
        return [name]
    source, target = _Words(board.attacker, rivals.ATTACKER), _Words(board.target, rivals.TARGET)
    return [source, source._replace(text="→"), name, target._replace(text="→"), target]


@lru_cache(maxsize=4)
def _name_plate(plate: tuple[_Words, ...], room: int) -> Canvas:
    widths = [words.style.width(words.text) for words in plate]
    gaps = font.WIDTH * (len(plate) - 1)
    while sum(widths) + gaps > room - 12:
        widths[widths.index(max(widths))] -= font.WIDTH
    canvas, x = blank(sum(widths) + gaps + 12, font.HEIGHT + 2), 6
    box(canvas, canvas.rect, NIGHT.shadow, NIGHT.shadow)
    for words, width in zip(plate, widths, strict=True):
        font.write(canvas, words.text, Rect(x, 1, width, font.HEIGHT), words.colour, words.style)
        x += width + font.WIDTH
    return canvas.finished()
