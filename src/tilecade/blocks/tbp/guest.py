"""Another program at the keys: it says where each piece goes, and we take it there."""

from tilecade.blocks import moves
from tilecade.blocks.bot.hands import Hands, position_of, steering_way
from tilecade.blocks.engine.controls import FRAMES_A_SECOND, GIVE_UP, HOLD, RELEASE
from tilecade.blocks.engine.falling import FallingPiece
from tilecade.blocks.engine.game import Game
from tilecade.blocks.tbp.conversation import Channel, Conversation, ForfeitError

PIECES_A_SECOND = 2  # at most

_FRAMES_A_PIECE = FRAMES_A_SECOND // PIECES_A_SECOND
_FRAMES_TO_THINK = 10  # before it is asked
_FRAMES_A_KEY = 3
_HURRYING_ROW_TIME = 200_000  # microseconds; at a faster fall, all but the drop comes at once


class Guest:
    """Plays one seat, as a `Pilot` does. A bot that forfeits is closed, and gives up."""

    def __init__(self, channel: Channel) -> None:
        self.forfeit = ""  # why, as a sentence
        self._conversation = Conversation(channel)
        self._closed = False
        self._hands = Hands()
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
            self._conversation.end()

    def _play(self, game: Game) -> list[int]:
        if not game.rules.modern:
            raise ForfeitError(f"it can play only the modern rules, not {game.rules.name}")
        conversation, piece = self._conversation, game.piece
        suggested = conversation.listen()
        if piece is None or conversation.is_waiting:
            return self._hands.let_go()
        if game.tally.pieces != self._turn:
            conversation.tell(game, self._goals[0] if self._goals else None)
            self._turn, self._age, self._asked, self._goals = game.tally.pieces, 0, False, []
        elif suggested:
            self._goals = conversation.judge(suggested)
        self._age += 1
        hurry = game.rules.microseconds_a_row(game.level) < _HURRYING_ROW_TIME
        if not self._asked and (hurry or self._age > _FRAMES_TO_THINK):
            self._asked = True
            conversation.ask()
        if self._goals and (hurry or self._hands.is_lowering or not self._age % _FRAMES_A_KEY):
            return self._steer(game, piece, hurry)
        return self._hands.let_go()

    def _steer(self, game: Game, piece: FallingPiece, hurry: bool) -> list[int]:
        hands = self._hands
        if self._goals[0].kind != piece.kind and not game.hold_used:
            return [*hands.let_go(), HOLD, HOLD + RELEASE]
        if piece is not self._piece or not hands.is_on_course(piece):
            self._piece = piece
            hands.follow(self._keys(game, piece), piece)
        if hands.has_only_the_drop_left() and self._age < _FRAMES_A_PIECE:
            return hands.let_go()
        return hands.press(game, piece, all_at_once=hurry, taps_down=False)

    def _keys(self, game: Game, piece: FallingPiece) -> list[int]:
        """If gravity has put every goal out of reach, the piece is just dropped."""
        way = steering_way(game)
        within_reach = moves.placements(game.rules, game.board.rows, position_of(piece), way)
        by_cells = {(place.cells(), place.spin): place for place in within_reach}
        for index, goal in enumerate(self._goals):
            if place := by_cells.get((goal.cells(), goal.spin)):
                del self._goals[:index]
                keys = moves.key_path(game.rules, game.board.rows, position_of(piece), place, way)
                return keys or []
        return []
