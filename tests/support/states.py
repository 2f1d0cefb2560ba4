"""The state of a chips game after each tick, as an engine plays it and as a trace records it."""

import hashlib
import json
import lzma
from typing import NamedTuple

from tilecade.chips.engine import codes
from tilecade.chips.engine.ms.tables import UNMARKED
from tilecade.chips.model.level import Ruleset
from tilecade.chips.runs.start import start_engine

# The traces' words, so that a digest does not depend on how the engines number things.
OUTCOMES = {getattr(codes, name.upper()): name for name in ["running", "won", "died", "timed_out"]}
CAUSES = {codes.UNHARMED: ""} | {
    getattr(codes, name.upper()): name
    for name in ["collided", "drowned", "burned", "bombed", "squished"]
}
_CREATURES = "player block bug fireball ball tank glider teeth walker blob paramecium"
_KINDS = {getattr(codes, name.upper()): name for name in _CREATURES.split()}
_KINDS |= {codes.SPLASHED: "splash", codes.EXPLODED: "explosion", codes.PERISHED: "death"}
_FACINGS = "NWSE"

_WITHOUT_MARKS = bytes(tile & UNMARKED for tile in range(256))
_LONGEST_ENDING = 100  # ticks: far more than Lynx takes, so that a faulty engine still stops


class State(NamedTuple):
    outcome: str
    cause: str
    chips_needed: int
    items: list[int]  # four counts of keys, then 0 or 1 for each pair of boots
    player: int | None  # MS: his cell, but for a time-out, when the trace is a tick behind
    creatures: list[str]  # Lynx: "slot kind cell facing behind"
    top: bytes  # Lynx: the terrain
    bottom: bytes  # MS only


def engine_for(level, solution):
    return start_engine(
        level, solution.ruleset, solution.seed, solution.step, solution.force_direction
    )


def played_states(engine, solution):
    """Yield the state at the start, and after each tick until Tile World would stop."""
    read = _read_ms if solution.ruleset is Ruleset.MS else _read_lynx
    top, bottom = _Layer(), _Layer()
    moves = dict(solution.moves)
    yield read(engine, top, bottom)
    for tick in range(solution.last_tick + _LONGEST_ENDING):
        engine.waiting = moves.get(tick, engine.waiting)
        engine.step()
        yield read(engine, top, bottom)
        if engine.over or (tick >= solution.last_tick and engine.outcome == codes.RUNNING):
            return


def traced_states(path):
    """Yield the same from one of Tile World's traces, whose lines hold only what changed."""
    text = lzma.decompress(path.read_bytes()).decode()
    *lines, end = json.loads(f"[{','.join(text.splitlines())}]")
    changes = {line["t"]: line for line in lines}
    first = changes[-1]
    layers = [bytearray(first[name]) for name in ("top", "bottom", "terrain") if name in first]
    latest, slots = {}, {}
    for tick in range(-1, end["t"] + 1):
        if line := changes.get(tick):
            latest |= line
            for cell, *tiles in line.get("cells", ()):
                for layer, tile in zip(layers, tiles, strict=True):
                    layer[cell] = tile
            for creature in line.get("creatures", ()):
                slots[creature[0]] = "{} {} {} {} {}".format(*creature)
            for slot in line.get("gone", ()):
                del slots[slot]
            state = State(
                latest["status"],
                latest.get("cause") or "",
                latest["chips"],
                latest["keys"] + latest["boots"],
                None if latest["status"] == "timed_out" else latest.get("player"),
                [slots[slot] for slot in sorted(slots)],
                bytes(layers[0]),
                b"".join(layers[1:]),
            )
        yield state


def digest_of(states):
    """Return a digest of every state that differs from the one before, and of how long it lasts."""
    digest, previous = hashlib.sha256(), None
    for state in states:
        if state != previous:
            previous = state
            *facts, creatures, top, bottom = state
            digest.update(f"{facts} {','.join(creatures)}".encode() + top + bottom)
        digest.update(b"\n")
    return digest.hexdigest()[:16]


class _Layer:
    """Converts a layer only when it has changed, since comparing lists is much quicker."""

    def __init__(self):
        self._seen, self._tiles = [], b""

    def tiles(self, layer):
        if layer != self._seen:
            self._seen = list(layer)
            self._tiles = bytes(bytearray(layer)).translate(_WITHOUT_MARKS)
        return self._tiles


def _read_ms(engine, top, bottom):
    items = engine.items[:4] + [1 if count else 0 for count in engine.items[4:]]
    player = None if engine.outcome == codes.TIMED_OUT else engine.player_cell()
    return _state(engine, items, player, [], top.tiles(engine.top), bottom.tiles(engine.bottom))


def _read_lynx(engine, top, _bottom):
    creatures = [
        f"{each.slot} {_KINDS[each.kind]} {each.cell} {_FACINGS[each.facing]} {each.behind}"
        for each in engine.creatures
        if not each.free
    ]
    return _state(engine, list(engine.items), None, creatures, top.tiles(engine.terrain), b"")


def _state(engine, *rest):
    return State(OUTCOMES[engine.outcome], CAUSES[engine.cause], engine.chips_needed, *rest)
