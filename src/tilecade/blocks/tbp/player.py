"""Another program as a player: it says where each piece goes, and we press the keys."""

from tilecade.blocks.bot.keys import steering_way
from tilecade.blocks.bot.pilot import Pilot
from tilecade.blocks.bot.search import Choice
from tilecade.blocks.bot.strengths import QUICK_STRENGTH, STRENGTHS
from tilecade.blocks.engine.controls import GIVE_UP
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import FRAME, Rules
from tilecade.blocks.tbp.frontend import Channel, ForfeitError, Frontend
from tilecade.blocks.tbp.limits import obstacle

USUAL_SPEED = STRENGTHS[QUICK_STRENGTH].speed

_HURRYING_ROW_TIME = 12 * FRAME  # at a faster fall, it is asked and obeyed at once


class ExternalPlayer(Pilot):
    """A bot that forfeits is closed, and gives up."""

    def __init__(self, channel: Channel, speed: float | None = None) -> None:
        super().__init__(speed or USUAL_SPEED)
        self.forfeit = ""  # why, as a sentence
        self.last_lines: tuple[str, ...] = ()  # of its standard error, if it has crashed
        self._frontend = Frontend(channel)
        self._closed = False
        self._rules: Rules | None = None  # once they have been checked

    @property
    def name(self) -> str:
        return self._frontend.name

    def inputs(self, game: Game) -> list[int]:
        if game.ending:
            self.close()
        if self._closed:
            return []
        try:
            self._listen(game)
            return self._presser.release() if self._frontend.is_waiting else super().inputs(game)
        except ForfeitError as error:
            self.forfeit, self.last_lines = f"The bot forfeits: {error}.", error.last_lines
            self.close()
            return [GIVE_UP]

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._frontend.end()

    def _listen(self, game: Game) -> None:
        if game.rules is not self._rules:
            self._rules = game.rules
            if cause := obstacle(game.rules):
                raise ForfeitError(cause)
        suggested = self._frontend.listen(game.rules)
        if suggested and (piece := game.piece) and piece is self._piece:
            places = self._frontend.placements(game, suggested, steering_way(game))
            self._choices = [Choice(place.kind != piece.kind, place) for place in places]
            self._is_thinking = False

    def _consider(self, game: Game, piece: FallingPiece) -> None:
        self._frontend.tell(game, self._choices[0].placement if self._choices else None)
        self._choices = []

    def _think(self, game: Game, hurry: bool) -> bool:
        if game.row_time < _HURRYING_ROW_TIME or game.frames >= self._key_due:
            self._frontend.ask(game, self._planning_way(game))
        return False

    def _must_hurry(self, game: Game, piece: FallingPiece) -> bool:
        """The bot has not allowed for gravity, so its move is made before that can spoil it."""
        return game.row_time < _HURRYING_ROW_TIME or super()._must_hurry(game, piece)
