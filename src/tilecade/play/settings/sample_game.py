"""A little game that plays itself, to show what the handling settings do."""

from dataclasses import replace

from tilecade.blocks.engine.controls import DOWN, LEFT, RELEASE, RIGHT
from tilecade.blocks.engine.game import Game
from tilecade.blocks.rules.mode import Mode
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.play.blocks.controls.keymap import handling_from
from tilecade.play.blocks.scene import field_view
from tilecade.store.settings.file import Settings
from tilecade.ui.views.blocks import BoardView

_SCRIPT = {
    15: (RIGHT,),
    55: (RIGHT + RELEASE, LEFT),
    105: (LEFT + RELEASE, RIGHT),
    155: (RIGHT + RELEASE, DOWN),
}
_SCRIPT_FRAMES = 215


class HandlingSample:
    def __init__(self, settings: Settings, seat: int = 0) -> None:
        self._seat = seat
        self._settings = settings
        self._game = self._new_game()

    def tick(self) -> None:
        self._game.step(_SCRIPT.get(self._game.frames, ()))
        if self._game.frames == _SCRIPT_FRAMES or self._game.tally.pieces:
            self._game = self._new_game()

    def view(self) -> BoardView:
        return replace(field_view(self._game, self._settings), hold=None, previews=())

    def _new_game(self) -> Game:
        return Game(
            usual_rules(), 0, handling_from(self._settings, Mode(has_delays=False), self._seat)
        )
