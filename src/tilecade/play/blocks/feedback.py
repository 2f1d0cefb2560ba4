"""What the player sees and hears of each event: sounds, flashes and callouts."""

from collections.abc import Iterator

from tilecade.blocks.engine import events
from tilecade.blocks.engine.events import Event
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.pieces import I_PIECE, KIND, L_PIECE, LETTERS, O_PIECE, S_PIECE, Z_PIECE
from tilecade.blocks.engine.rotation import MINI_SPIN
from tilecade.blocks.engine.scoring import Lock
from tilecade.play.blocks.meters import surge_of
from tilecade.ui.views.blocks import MOST_CALLOUTS, Callout, Cell, Effect, EffectKind

_SOUNDS = {
    events.SHIFTED: "shift",
    events.TURNED: "turn",
    events.SOFT_DROPPED: "soft_drop",
    events.HARD_DROPPED: "hard_drop",
    events.HELD: "hold",
    events.LOCKED: "lock",
    events.LEVELLED_UP: "level_up",
    events.SENT: "attack",
    events.RECEIVED: "warning",
    events.RAISED: "rise",
    events.UNDONE: "undo",
}
_HIGHEST_COMBO_PITCH = 12
_EFFECT_FRAMES = {EffectKind.LOCK: 10, EffectKind.DROP: 10, EffectKind.CLEAR: 20}
_CALLOUT_FRAMES = 100
_FRAMES_A_SHAKE_STEP = 3
_CLEAR_NAMES = ("", "SINGLE", "DOUBLE", "TRIPLE", "QUAD")


def sounds_of(event: Event) -> Iterator[tuple[str, int]]:
    """Yield each sound's name and pitch."""
    lock = event.lock
    if lock and lock.rows:
        clear = "spin_clear" if lock.spin else f"clear{len(lock.rows)}"
        yield f"blocks.{'perfect' if lock.perfect else clear}", 0
        if lock.back_to_back:
            yield "blocks.back_to_back", 0
        if lock.combo > 0:
            yield "blocks.combo", min(lock.combo - 1, _HIGHEST_COMBO_PITCH)
    elif event.kind == events.TURNED and event.amount:
        yield "blocks.spin", 0
    elif event.kind in _SOUNDS:
        yield f"blocks.{_SOUNDS[event.kind]}", 0


def praise_for(lock: Lock, chain: int = 0, surge: int = 0) -> list[tuple[str, int]]:
    """Return each callout's text and colour. A `chain` is counted aloud; a `surge` was let go."""
    lines, kind = len(lock.rows), lock.cells[0][2] & KIND
    candidates = [
        (lock.back_to_back, f"CHAIN {chain}" if chain else "BACK-TO-BACK", L_PIECE),
        (surge, f"SURGE {surge}", Z_PIECE),
        (lock.spin, f"{'MINI ' * (lock.spin == MINI_SPIN)}{LETTERS[kind]}-SPIN", kind),
        (lines > 1 or (lines and lock.spin), _CLEAR_NAMES[lines], I_PIECE if lines == 4 else 0),
        (lock.combo > 0, f"{lock.combo} COMBO", S_PIECE),
        (lock.perfect, "ALL CLEAR", O_PIECE),
    ]
    return [(words, colour) for earned, words, colour in candidates if earned]


class Feedback:
    """One board's flashes and callouts. They age by `tick`, also after the game has ended."""

    def __init__(self) -> None:
        self._now = 0
        self._effects: list[tuple[EffectKind, tuple[Cell, ...], int]] = []  # with the start
        self._praise: list[tuple[str, int]] = []
        self._praised_at = 0
        self._still_at = 0
        self._dropped_rows = 0
        self._surge = 0  # that was charged before the latest piece
        self._filled: tuple[Cell, ...] = ()

    def tick(self) -> None:
        self._now += 1
        self._effects = [
            effect for effect in self._effects if self._now < effect[2] + _EFFECT_FRAMES[effect[0]]
        ]

    def note(self, event: Event, game: Game) -> None:
        if event.lock:
            self._note_lock(event.lock, game)
        elif event.kind == events.HARD_DROPPED:
            self._dropped_rows = event.amount
            self._jolt(1)
        elif event.kind == events.CLEARED:
            self._start(EffectKind.CLEAR, self._filled)
        elif event.kind == events.RAISED:
            self._jolt(2)
        elif event.kind == events.LEVELLED_UP:
            fresh = self._praise[: MOST_CALLOUTS - 1] if self._praised_at == self._now else []
            self._call_out([*fresh, (f"LEVEL {game.level}", 0)])

    def announce(self, words: str) -> None:
        self._call_out([(words, Z_PIECE)])

    def effects(self) -> tuple[Effect, ...]:
        return tuple(
            Effect(kind, cells, (self._now - start) / _EFFECT_FRAMES[kind])
            for kind, cells, start in self._effects
        )

    def callouts(self) -> tuple[Callout, ...]:
        age = (self._now - self._praised_at) / _CALLOUT_FRAMES
        return tuple(Callout(words, colour, age) for words, colour in self._praise if age < 1)

    def shake(self) -> int:
        return max(0, -((self._now - self._still_at) // _FRAMES_A_SHAKE_STEP))

    def _note_lock(self, lock: Lock, game: Game) -> None:
        kind = lock.cells[0][2] & KIND
        self._filled = tuple((x, y, kind) for y in lock.rows for x in range(game.rules.width))
        if self._dropped_rows:
            tops = {x: y for x, y, _ in sorted(lock.cells)}
            fallen = range(1, self._dropped_rows + 1)
            trail = tuple((x, top + dy, kind) for x, top in tops.items() for dy in fallen)
            self._start(EffectKind.DROP, trail)
            self._dropped_rows = 0
        if lock.rows:
            self._jolt(3 if len(lock.rows) == 4 or lock.spin else 2)
        else:
            self._start(EffectKind.LOCK, lock.cells)
        chain = game.tally.chain - 1 if game.rules.surge_from else 0
        let_go = self._surge if lock.rows and not game.tally.chain else 0
        self._surge = surge_of(game)
        if praise := praise_for(lock, chain, let_go):
            self._call_out(praise)

    def _start(self, kind: EffectKind, cells: tuple[Cell, ...]) -> None:
        self._effects.append((kind, cells, self._now))

    def _call_out(self, praise: list[tuple[str, int]]) -> None:
        self._praise = praise
        self._praised_at = self._now

    def _jolt(self, strength: int) -> None:
        self._still_at = max(self._still_at, self._now + strength * _FRAMES_A_SHAKE_STEP)
