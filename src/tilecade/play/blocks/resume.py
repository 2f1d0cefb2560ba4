"""The count that leads from a pause back into play."""

from dataclasses import replace

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.match.modes import COUNTDOWN_FRAMES
from tilecade.play.blocks.scene import FRAMES_A_COUNT
from tilecade.play.platform import Sound
from tilecade.ui.views.blocks import BoardView

# In a ranked game, a free look at the field is earned by this much play since the last one.
FRAMES_BETWEEN_LOOKS = 30 * FRAMES_A_SECOND


class ResumeCount:
    def __init__(self, is_ranked: bool) -> None:
        self._is_ranked = is_ranked
        self.frames_left = 0
        self._next_look = 0  # a frame of the match
        self._shows_field = True

    def start(self, frame: int) -> None:
        self.frames_left = COUNTDOWN_FRAMES
        self._shows_field = not self._is_ranked or frame >= self._next_look
        if self._shows_field:
            self._next_look = frame + FRAMES_BETWEEN_LOOKS

    def tick(self, speaker: Sound) -> None:
        if self.frames_left % FRAMES_A_COUNT == 0:
            speaker.play("blocks.count")
        self.frames_left -= 1
        if not self.frames_left:
            speaker.play("blocks.go")

    def shown_on(self, board: BoardView) -> BoardView:
        count = -(-self.frames_left // FRAMES_A_COUNT)
        return replace(board if self._shows_field else board.concealed(), banner=str(count))
