"""A game on this machine that leads to its results."""

from tilecade.play.blocks.live_game import LiveGame
from tilecade.play.blocks.results import Results


class GameScreen(LiveGame):
    def after_the_end(self) -> None:
        replay = self.recording.replay()
        forfeit = self._opponent.forfeit if self._opponent else ""
        results = Results(self, self.scene, replay, self.series, self.restart, forfeit, self.splits)
        results.open(self._stored_id)
