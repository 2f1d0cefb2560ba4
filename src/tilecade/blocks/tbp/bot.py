"""Our bot, at the bot's end of the protocol."""

from tilecade.blocks import moves
from tilecade.blocks.bot.mind import Mind
from tilecade.blocks.bot.search import Situation
from tilecade.blocks.model.vocabulary import KINDS, Piece
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.blocks.tbp import messages
from tilecade.blocks.tbp.messages import Message, MessageError
from tilecade.blocks.tbp.state import State

_MOST_MOVES = 8


class Bot:
    def __init__(self, strength: int) -> None:
        self._mind = Mind(strength)
        self._state: State | None = None
        self._bag: list[Piece] | None = None  # what is left of it, if there is one

    def answer(self, message: Message | None) -> Message | None:
        """Return the reply, if any. An impossible move raises MessageError and ends the game."""
        match message:
            case messages.Rules():
                return messages.Ready()
            case messages.Start():
                self._state, self._bag = State.at(message), _bag_in(message.randomizer)
            case messages.Stop():
                self._state = None
            case messages.NewPiece(piece) if self._state:
                self._state.queue.append(piece)
                if self._bag is not None:
                    self._bag = [each for each in self._bag or Piece if each != piece]
            case messages.Play(move) if self._state and not self._state.play(move):
                self._state = None
                raise MessageError("the move that was played does not fit the game")
            case messages.Suggest():
                best = self._best(self._state, message) if self._state and self._state.queue else []
                return messages.Suggestion(list(map(messages.move_to, best[:_MOST_MOVES])))
        return None

    def _best(self, state: State, asked: messages.Suggest) -> list[moves.Placement]:
        rules = usual_rules()
        kind, *queue = (KINDS[piece] for piece in state.queue[: self._mind.strength.depth + 2])
        situation = Situation(
            state.rows,
            moves.spawned(rules, state.rows, kind),
            KINDS[state.hold] if state.hold else 0,
            queue,
            state.combo - 1,
            state.back_to_back,
            asked.incoming,
            unseen=[KINDS[piece] for piece in self._bag or ()],
        )
        way = moves.AT_20G if asked.lands_at_once else moves.ANY_WAY
        return [choice.placement for choice in self._mind.choices(rules, situation, way)]


def _bag_in(randomizer: object) -> list[Piece] | None:
    match randomizer:
        case {"type": "seven_bag", "bag_state": list(letters)}:
            return [piece for piece in Piece if piece in letters]
    return None
