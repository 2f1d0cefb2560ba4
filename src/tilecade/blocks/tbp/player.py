"""Another program as a player: it says where each piece goes, and we press the keys."""

from tilecade.blocks import moves
from tilecade.blocks.bot.keys import KeyPresser, position_of, steering_way
from tilecade.blocks.engine.controls import FRAMES_A_SECOND, GIVE_UP, HOLD, RELEASE
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.rules import FRAME, Rules
from tilecade.blocks.tbp.frontend import Channel, ForfeitError, Frontend
from tilecade.blocks.tbp.limits import obstacle

PIECES_A_SECOND = 2  # at most

_FRAMES_A_PIECE = FRAMES_A_SECOND // PIECES_A_SECOND
_FRAMES_TO_THINK = 10  # before it is asked
_FRAMES_A_KEY = 3
_HURRYING_ROW_TIME = 12 * FRAME  # at a faster fall, all but the drop comes at once


class ExternalPlayer:
    """Plays one seat, as a `BotPlayer` does. A bot that forfeits is closed, and gives up."""

    def __init__(self, channel: Channel) -> None:
        self.forfeit = ""  # why, as a sentence
        self._frontend = Frontend(channel)
        self._closed = False
        self._rules: Rules | None = None  # once they have been checked
        self._presser = KeyPresser()
        self._piece: FallingPiece | None = None
        self._turn = -1  # the pieces that had locked when the bot was last told
        self._age = 0  # frames since then
        self._asked = False
        self._goals: list[moves.Placement] = []  # the first is the one that it is steering to

    def inputs(self, game: Game) -> list[int]:
        """Return the presses and releases for the game's next step. Call it once a frame."""
        if game.ending:
            self.close()
        if self._closed:
            return []
        try:
            return self._play(game)
        except ForfeitError as error:
            self.forfeit = f"The bot forfeits: {error}."
            self.close()
            return [GIVE_UP]

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._frontend.end()

    def _play(self, game: Game) -> list[int]:
        if game.rules is not self._rules:
            self._rules = game.rules
            if cause := obstacle(game.rules):
                raise ForfeitError(cause)
        frontend, piece = self._frontend, game.piece
        suggested = frontend.listen(game.rules)
        if piece is None or frontend.is_waiting:
            return self._presser.release()
        if game.tally.pieces != self._turn:
            frontend.tell(game, self._goals[0] if self._goals else None)
            self._turn, self._age, self._asked, self._goals = game.tally.pieces, 0, False, []
        elif suggested:
            self._goals = frontend.legal_placements(suggested)
        self._age += 1
        hurry = game.row_time < _HURRYING_ROW_TIME
        if not self._asked and (hurry or self._age > _FRAMES_TO_THINK):
            self._asked = True
            frontend.ask()
        if self._goals and (hurry or self._presser.is_lowering or not self._age % _FRAMES_A_KEY):
            return self._steer(game, piece, hurry)
        return self._presser.release()

    def _steer(self, game: Game, piece: FallingPiece, hurry: bool) -> list[int]:
        presser = self._presser
        if self._goals[0].kind != piece.kind and not game.hold_used:
            return [*presser.release(), HOLD, HOLD + RELEASE]
        if piece is not self._piece or not presser.is_on_path(piece):
            self._piece = piece
            presser.follow(self._keys(game, piece), piece)
        if presser.has_only_the_drop_left() and self._age < _FRAMES_A_PIECE:
            return presser.release()
        return presser.press(game, piece, all_at_once=hurry, taps_down=False)

    def _keys(self, game: Game, piece: FallingPiece) -> list[int]:
        """If gravity or other kicks put every goal out of reach, the piece is just dropped."""
        rules, way = game.rules, steering_way(game)
        within_reach = moves.placements(rules, game.board.rows, position_of(piece), way)
        by_cells = {place.cells(rules): place for place in within_reach}
        by_spin = {(place.cells(rules), place.spin): place for place in within_reach}
        for index, goal in enumerate(self._goals):
            cells = goal.cells(rules)
            # These rules may call a spin what the protocol does not, or the other way round.
            if place := by_spin.get((cells, goal.spin)) or by_cells.get(cells):
                del self._goals[:index]
                keys = moves.key_path(rules, game.board.rows, position_of(piece), place, way)
                return keys or []
        return []
