"""Practice from a moment of a replay."""

from functools import partial

from tilecade.blocks.engine import events
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.position import position_of
from tilecade.blocks.rules.modes import MODES, USUAL_PRACTICE, modes_of
from tilecade.play.app import App, Screen
from tilecade.play.blocks.live_game import LiveGame
from tilecade.play.blocks.series import Series
from tilecade.play.widgets.menu import Item, Menu, action
from tilecade.text import fit_name


def take_over(viewer: Screen, match: Match) -> None:
    if len(match.games) == 1:
        _practise(viewer.app, match, 0)
    else:
        viewer.app.push(_SeatMenu(viewer, match))


def _practise(app: App, match: Match, seat: int) -> None:
    game, rules = match.games[seat], match.setup.rules
    if game.ending in events.TOP_OUTS:
        app.notify("That field has topped out. Go back a little, and take over there.")
        return
    practice = MODES.built_in(USUAL_PRACTICE)
    mode = modes_of(rules, [practice]).get(practice.name, practice)
    if not (mode.takes_positions and mode.chooses_level):  # as the rules' file changes it
        mode = practice
    app.push(_TakenOver(app, Series(rules, mode, game.level, position=position_of(game))))


class _TakenOver(LiveGame):
    end_label = "Back to the replay"

    def after_the_end(self) -> None:
        self.app.leave(self)


class _SeatMenu(Menu):
    title = "Take over from"

    def __init__(self, viewer: Screen, match: Match) -> None:
        super().__init__(viewer.app, over=viewer)
        self._match = match

    def items(self) -> list[Item]:
        return [
            action(
                fit_name(player.name) or f"Player {seat + 1}",
                self.leaving(partial(_practise, self.app, self._match, seat)),
            )
            for seat, player in enumerate(self._match.setup.players)
        ]
