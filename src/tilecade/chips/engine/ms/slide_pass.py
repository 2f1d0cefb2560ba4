"""The slide steps of blocks and monsters."""

from tilecade.chips.engine.codes import BLOCK
from tilecade.chips.engine.ms.permission import may_step
from tilecade.chips.engine.ms.sliding import (
    bounce_direction,
    end_slide,
    slide_direction,
    start_slide,
)
from tilecade.chips.engine.ms.state import SLIDING, MsState, Record
from tilecade.chips.engine.ms.stepping import attempt, take_step
from tilecade.chips.engine.ms.tables import IS_ICE, IS_SLIPPERY, IS_TELEPORT, IS_TRAP


def slide_all(board: MsState) -> None:
    """Move each slider one step, advancing in the list only if its length has not changed.

    A blocked slider goes to the back of the list. The next takes its index and is passed over,
    and so loses a turn, which players call slide delay.
    """
    slips = board.slips
    cursor = 0
    while cursor < len(slips):
        length = len(slips)
        slider = slips[cursor]
        if slider.sliding:
            _slide(board, slider)
            if board.is_decided():
                return
        if len(slips) == length:
            cursor += 1


def _slide(board: MsState, slider: Record) -> None:
    board.facing_before_slide = slider.facing
    if may_step(board, slider, slider.slide):
        take_step(board, slider, slider.slide, SLIDING)
        slider.has_slid = True
    else:
        _bounce_or_restart(board, slider)


def _bounce_or_restart(board: MsState, slider: Record) -> None:
    """A blocked slider bounces only on ice. Then its slide starts anew, last in the list."""
    slide = slider.slide
    beneath = board.bottom[slider.cell]
    moved = False
    if IS_ICE[beneath]:
        moved = attempt(board, slider, bounce_direction(beneath, slide), SLIDING)
    if not slider.sliding:
        return
    end_slide(board, slider)
    beneath = board.bottom[slider.cell]
    if not moved and (IS_ICE[beneath] or IS_TELEPORT[beneath]):
        start_slide(board, slider, slide)
    elif IS_SLIPPERY[beneath] or (IS_TRAP[beneath] and slider.kind == BLOCK):
        start_slide(board, slider, slide_direction(board, beneath, slider.facing))
    slider.has_slid = moved
