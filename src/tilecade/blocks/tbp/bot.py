"""Our bot, at the bot's end of the protocol."""

from tilecade.blocks import moves
from tilecade.blocks.bot.search import Search, Situation
from tilecade.blocks.bot.strengths import STRENGTHS
from tilecade.blocks.engine.chance import stream
from tilecade.blocks.model.vocabulary import KINDS
from tilecade.blocks.rules.rule_sets import usual_rules
from tilecade.blocks.tbp import messages
from tilecade.blocks.tbp.messages import Message, MessageError
from tilecade.blocks.tbp.state import State

_NODES = 10_000  # between looks at whether the search has finished
_MOST_MOVES = 8
_MISTAKE_STREAM = 3


class Bot:
    def __init__(self, strength: int) -> None:
        self._strength = STRENGTHS[strength]
        self._chance = stream(0, _MISTAKE_STREAM)
        self._state: State | None = None

    def answer(self, message: Message | None) -> Message | None:
        """Return the reply, if any. An impossible move raises MessageError and ends the game."""
        match message:
            case messages.Rules():
                return messages.Ready()
            case messages.Start():
                self._state = State.at(message)
            case messages.Stop():
                self._state = None
            case messages.NewPiece(piece) if self._state:
                self._state.queue.append(piece)
            case messages.Play(move) if self._state and not self._state.play(move):
                self._state = None
                raise MessageError("the move that was played does not fit the game")
            case messages.Suggest():
                best = self._best(self._state) if self._state and self._state.queue else []
                return messages.Suggestion(list(map(messages.move_to, best[:_MOST_MOVES])))
        return None

    def _best(self, state: State) -> list[moves.Placement]:
        rules, strength, chance = usual_rules(), self._strength, self._chance
        kind, *queue = (KINDS[piece] for piece in state.queue[: strength.depth + 2])
        start = moves.spawned(rules, state.rows, kind)
        if not strength.depth:
            found = moves.placements(rules, state.rows, start, moves.FROM_ABOVE)
            return [found[chance.below(len(found))]] if found else []
        held = KINDS[state.hold] if state.hold else 0
        situation = Situation(
            state.rows, start, held, queue, state.combo - 1, state.back_to_back, 0, strength.holds
        )
        search = Search(rules, situation, depth=strength.depth, width=strength.width)
        while not search.finished:
            search.advance(_NODES)
        best = [choice.placement for choice in search.choices()]
        if chance.below(100) < strength.mistakes:
            best[:2] = best[1::-1]
        # The protocol's rules have no half turn.
        turnable = {
            (place.cells(rules), place.spin)
            for each in {place.kind for place in best}
            for place in moves.placements(
                rules,
                state.rows,
                moves.spawned(rules, state.rows, each),
                half_turns=False,
            )
        }
        return [place for place in best if (place.cells(rules), place.spin) in turnable]
