"""The classic tile that each changed thing is most like, so that the planner can try a level.

A poor likeness costs only time, since every move is played on the real engine.
"""

from typing import Final

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions, codes_of
from tilecade.chips.definitions.prospects import Prospects
from tilecade.chips.definitions.thing import Kind, Thing
from tilecade.chips.engine import codes

_DEADLY: Final = {"destroy", "burn", "drown", "explode"}
_CREATURES: Final = {
    Kind.MONSTER: codes.BALL,
    Kind.BLOCK: codes.CLONE_BLOCK,
    Kind.PLAYER: codes.PLAYER,
}


def stand_ins(definitions: Definitions, layers: bytes) -> bytes:
    """Return a table for `bytes.translate`."""
    table, prospects = bytearray(range(256)), Prospects(definitions, layers)
    for thing in definitions.changes_in(layers):
        if not thing.is_creature:
            table[thing.code] = _tile_like(thing, prospects)
        elif thing.code >= codes.FIRST_OWN_CODE:
            for facing, code in enumerate(codes_of(thing)):
                table[code] = _CREATURES[thing.kind] + facing
    return bytes(table)


def _tile_like(tile: Thing, prospects: Prospects) -> int:
    may_change = bool(tile.toggles or tile.named_by("become"))
    if not prospects.admits_player(tile, with_all_chips=True):
        return codes.TOGGLE_CLOSED if may_change else codes.WALL
    if tile.footing != "firm" or tile.walls:
        for classic in CLASSIC.things.values():
            if (classic.footing, classic.walls) == (tile.footing, tile.walls):
                return classic.code
    verbs = _verbs_on_entering(tile)
    if "win" in verbs:
        return codes.EXIT
    if "chip" in verbs:
        return codes.CHIP
    if verbs & _DEADLY:
        return codes.BOMB if may_change else codes.FIRE
    # Any other rule makes it a button, which the planner visits to see what it does.
    return codes.RED_BUTTON if verbs else codes.FLOOR


def _verbs_on_entering(tile: Thing) -> set[str]:
    """Of a player who holds nothing."""
    for rule in tile.all_rules:
        if rule.event == "enter" and {*rule.needs} <= {"player"} and "player" not in rule.lacks:
            return {action.verb for action in rule.actions}
    return set()
