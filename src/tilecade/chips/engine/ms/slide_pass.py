"""The slide steps of blocks and monsters."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tilecade.chips.engine.codes import BLOCK
from tilecade.chips.engine.ms.permission import may_step
from tilecade.chips.engine.ms.sliding import bounce_direction, launch, slide_direction, stop
from tilecade.chips.engine.ms.state import SLIDING, MsState, Record
from tilecade.chips.engine.ms.stepping import attempt, take_step
from tilecade.chips.engine.ms.tables import IS_ICE, IS_SLIPPERY, IS_TELEPORT, IS_TRAP

if TYPE_CHECKING:
    pass


def slide_all(board: MsState) -> None:
    """Slide delay: the cursor moves on whenever the slip list is as long as it was.

    A blocked slider goes to the back of the list. The next drops into its place and is passed
    over, and so loses a turn.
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
        slider.coasting = True
    else:
        _rebound(board, slider)


def _rebound(board: MsState, slider: Record) -> None:
    """A blocked slider bounces only on ice. Either way it is launched afresh where it now is."""
    slide = slider.slide
    beneath = board.bottom[slider.cell]
    moved = False
    if IS_ICE[beneath]:
        moved = attempt(board, slider, bounce_direction(beneath, slide), SLIDING)
    if not slider.sliding:
        return
    stop(board, slider)
    beneath = board.bottom[slider.cell]
    if not moved and (IS_ICE[beneath] or IS_TELEPORT[beneath]):
        launch(board, slider, slide)
    elif IS_SLIPPERY[beneath] or (IS_TRAP[beneath] and slider.kind == BLOCK):
        launch(board, slider, slide_direction(board, beneath, slider.facing))
    slider.coasting = moved
