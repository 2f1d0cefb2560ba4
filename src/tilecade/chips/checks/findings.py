"""What is wrong with a level, or worth a second look.

An error means that the level cannot be played, won or saved as a DAT. All else is a warning.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

from tilecade.chips.definitions.catalogue import CLASSIC
from tilecade.chips.definitions.lynx_tables import tables_of
from tilecade.chips.definitions.reach import Reach
from tilecade.chips.definitions.tiles import Tile, facings
from tilecade.chips.editing.cells import is_creature, on_map
from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Setting
from tilecade.chips.engine.codes import CELLS, SIZE
from tilecade.chips.engine.lynx.set_up import refusals
from tilecade.chips.formats.dat import PASSWORD_LENGTH, unwritable
from tilecade.chips.model.catalogue import name_of
from tilecade.chips.model.level import Level, Point, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.runs.start import setting_of


class Severity(Enum):
    ERROR = "error"
    WARNING = "warning"


@dataclass(frozen=True)
class Finding:
    severity: Severity
    message: str
    level_number: int
    cell: Point | None = None
    ruleset: Ruleset | None = None  # None if it holds under both


@dataclass(frozen=True)
class _Remark:
    message: str
    cell: int = -1  # may be off the map
    severity: Severity = Severity.WARNING


def _any_of(*tiles: int) -> re.Pattern[bytes]:
    return re.compile(b"[%s]" % re.escape(bytes(tiles)))


_MOST_CUSTOMARY = 999  # seconds or chips: three digits
_MOST_CHIPS = 0x7FFF
_PLAYERS = _any_of(*facings(codes.PLAYER))
_MONSTERS = _any_of(*range(codes.BUG, codes.BLUE_KEY))
_NOT_FLOOR = re.compile(rb"[^\x00]")
_UNINTENDED = _any_of(Tile.UNUSED_20, *range(Tile.DROWNED_PLAYER, Tile.BUG_NORTH))
_UNKNOWN = _any_of(*range(codes.VOID, 256))
_STEERED_BY_CONTROLLER = (Tile.BUG_NORTH, Tile.PARAMECIUM_NORTH, Tile.TEETH_NORTH)


def check_level(level: Level, ruleset: Ruleset) -> list[Finding]:
    """Return the errors, and then the warnings."""
    return _errors_first(_findings(level, [ruleset]))


def check_pack(pack: Pack, rulesets: Iterable[Ruleset], only: int | None = None) -> list[Finding]:
    """Return each level's findings in turn, or `only` those of the level at that index.

    What holds under both rulesets is given once.
    """
    rulesets = list(dict.fromkeys(rulesets))
    clashes = Clashes(pack.levels)
    found = []
    for index in range(len(pack.levels)) if only is None else [only]:
        level = pack.levels[index]
        shared = [Finding(Severity.WARNING, message, level.number) for message in clashes.of(index)]
        found += _errors_first([*shared, *_findings(level, rulesets)])
    return found


def _errors_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.severity is Severity.WARNING)


def _findings(level: Level, rulesets: list[Ruleset]) -> Iterator[Finding]:
    if level.damage:
        yield Finding(Severity.ERROR, level.damage, level.number)
        return
    setting = setting_of(level)
    groups: dict[Ruleset | None, Iterator[_Remark]] = {None: _under_both(level, setting)}
    for ruleset in rulesets:
        groups[ruleset] = (_under_ms if ruleset is Ruleset.MS else _under_lynx)(setting)
    for scope, remarks in groups.items():
        for remark in dict.fromkeys(remarks):
            cell = remark.cell
            point = Point(cell % SIZE, cell // SIZE) if 0 <= cell < CELLS else None
            yield Finding(remark.severity, remark.message, level.number, point, scope)


class Clashes:
    """The passwords and numbers that a pack's levels share."""

    def __init__(self, levels: Sequence[Level]) -> None:
        self._levels = levels
        self._numbers = Counter(level.number for level in levels)
        self._by_password: dict[str, list[int]] = {}
        for index, level in enumerate(levels):
            self._by_password.setdefault(level.password, []).append(index)

    def of(self, index: int) -> Iterator[str]:
        level = self._levels[index]
        twins = (self._levels[at] for at in self._by_password[level.password] if at != index)
        if level.password and (twin := next(twins, None)):
            yield f"its password is also that of level {twin.number}, so their runs can be confused"
        if self._numbers[level.number] > 1:
            yield "another level has the same number"


def _under_both(level: Level, setting: Setting) -> Iterator[_Remark]:
    for fault in filter(None, [level.refusal, *unwritable(level)]):
        yield _error(fault)
    if not any(map(_PLAYERS.search, (setting.top, setting.bottom))):
        yield _error("there is no player")
    yield from _way_out(setting)
    yield from _details(level, setting)
    yield from _wiring(setting, setting.trap_wires, Tile.BROWN_BUTTON, Tile.TRAP)
    yield from _wiring(setting, setting.clone_wires, Tile.RED_BUTTON, Tile.CLONE_MACHINE)
    for wire in level.trap_wires + level.clone_wires:
        if not all(map(on_map, wire)):
            ends = [SIZE * y + x for x, y in wire if on_map((x, y))]
            yield _Remark("a wire has an end off the map", ends[0] if ends else -1)
    for cell in _holding(setting, Tile.CLONE_MACHINE):
        if setting.top[cell] == Tile.CLONE_MACHINE and cell in dict(setting.clone_wires).values():
            yield _Remark("a wired clone machine has nothing on it to copy", cell)
    for layer in (level.top[:CELLS], level.bottom[:CELLS]):
        for cell in _cells(layer, _UNINTENDED):
            yield _Remark(f"a tile is not meant for levels: {name_of(layer[cell]).lower()}", cell)
        for cell in _cells(layer, _UNKNOWN):
            yield _Remark(f"the unknown tile 0x{layer[cell]:02X} acts as a wall", cell)
        if len(layer) < CELLS:
            yield _Remark("a layer ends early, and nothing can enter the rest", len(layer))


def _way_out(setting: Setting) -> Iterator[_Remark]:
    exits, sockets = _holding(setting, Tile.EXIT), _holding(setting, Tile.SOCKET)
    has_player = bool(_PLAYERS.search(setting.top))
    walled_off = has_player and not Reach(setting, CLASSIC).may_win(with_all_chips=True)
    if not exits:
        yield _error("there is no exit")
    elif walled_off:
        yield _error("walls cut the player off from every exit", exits[0])
    chips = (setting.top + setting.bottom).count(Tile.CHIP)
    if chips < setting.chips_needed:
        message = f"too few chips: it needs {setting.chips_needed}, and the map has {chips}"
        if (
            has_player
            and not walled_off
            and not Reach(setting, CLASSIC).may_win(with_all_chips=False)
        ):
            yield _error(message, sockets[0])
        else:
            yield _Remark(f"{message}, so no socket can open", sockets[0] if sockets else -1)
    elif sockets and setting.chips_needed == 0:
        yield _Remark("it needs no chips, so a socket is open from the start", sockets[0])


def _details(level: Level, setting: Setting) -> Iterator[_Remark]:
    if len(level.password) != PASSWORD_LENGTH:
        yield _Remark("it has no four-character password, so Tile World leaves it out")
    elif not re.fullmatch("[A-Z]+", level.password):
        yield _Remark("its password has more than the letters A to Z, so it may not be typable")
    if level.time_limit > _MOST_CUSTOMARY:
        yield _Remark(f"its time limit is over {_MOST_CUSTOMARY}, the most that other games show")
    if level.chips_needed > _MOST_CHIPS:
        yield _Remark(f"it needs over {_MOST_CHIPS} chips, which wraps round to a negative count")
    hints = _holding(setting, Tile.HINT)
    if hints and not level.hint:
        yield _Remark("there is a hint tile, but no hint", hints[0])
    elif level.hint and not hints:
        yield _Remark("there is a hint, but no hint tile to show it")


def _wiring(
    setting: Setting, wires: list[tuple[int, int]], button: Tile, target: Tile
) -> Iterator[_Remark]:
    buttons, targets = _holding(setting, button), _holding(setting, target)
    button_name, target_name = name_of(button).lower(), name_of(target).lower()
    starts = Counter(start for start, _ in wires)
    for cell in buttons:
        if not starts[cell]:
            yield _Remark(f"a {button_name} has no wire", cell)
        elif starts[cell] > 1:
            yield _Remark(f"a {button_name} has several wires, and works only one", cell)
    ends = {end for _, end in wires}
    for cell in targets:
        if cell not in ends:
            yield _Remark(f"a {target_name} has no wire", cell)
    for start, end in wires:
        if start < CELLS and start not in buttons:
            yield _Remark(f"a {target_name}'s wire starts where there is no {button_name}", start)
        if end < CELLS and end not in targets:
            yield _Remark(f"a {button_name}'s wire ends where there is no {target_name}", end)


def _under_lynx(setting: Setting) -> Iterator[_Remark]:
    for cell, reason in refusals(setting, tables_of(CLASSIC)):
        if cell >= 0 or _PLAYERS.search(setting.bottom):  # else both rulesets miss the player
            yield _error(f"{reason}, so Lynx refuses the level", cell)


def _under_ms(setting: Setting) -> Iterator[_Remark]:
    top, bottom = setting.top, setting.bottom
    players = _cells(top, _PLAYERS)
    if not players and _PLAYERS.search(bottom):
        yield _Remark("the only player is buried (the non-existence glitch)")
    for cell in players[:-1]:
        yield _Remark("an extra player is a decoy: what hits it kills the real one", cell)
    yield from _monster_list(setting)
    for cell in _cells(bottom, _NOT_FLOOR):
        if trick := _stacking_trick(top[cell], bottom[cell]):
            yield _Remark(trick, cell)


def _monster_list(setting: Setting) -> Iterator[_Remark]:
    listed = Counter(setting.monsters)
    for cell in _cells(setting.top, _MONSTERS):
        if not listed[cell] and setting.bottom[cell] != Tile.CLONE_MACHINE:
            yield _Remark("a monster is not in the monster list, so it never moves", cell)
        elif listed[cell] > 1:
            yield _Remark("a monster is listed more than once", cell)
    for cell in listed:
        if cell >= CELLS:
            yield _Remark("the monster list names a place off the map")
        elif not _MONSTERS.match(setting.top, cell):
            yield _Remark("the monster list names a cell with no monster", cell)


def _stacking_trick(top: int, bottom: int) -> str:
    if bottom == codes.VOID:
        return ""
    if bottom == Tile.TELEPORT and not Tile.SWIMMER_NORTH <= top < Tile.BLUE_KEY:
        return "a covered teleport does not work (a broken teleport)"
    if bottom in (Tile.TOGGLE_OPEN, Tile.TOGGLE_CLOSED) and not (
        Tile.SWIMMER_NORTH <= top < Tile.BLUE_KEY
    ):
        return "a covered toggle wall never toggles (a broken toggle wall)"
    if is_creature(bottom) or not is_creature(top):
        return "a tile is buried, which only MS allows"
    if bottom == Tile.CLONE_MACHINE and top == Tile.BLOCK:
        return "a plain block on a clone machine is copied by a push, not by its button"
    if bottom in (Tile.TRAP, Tile.CLONE_MACHINE) and facings(top)[0] in _STEERED_BY_CONTROLLER:
        return "a monster will leave the way an earlier one moved (the controller and boss glitch)"
    return ""


def _error(message: str, cell: int = -1) -> _Remark:
    return _Remark(message, cell, Severity.ERROR)


def _cells(layer: bytes, tiles: re.Pattern[bytes]) -> list[int]:
    return [found.start() for found in tiles.finditer(layer)]


def _holding(setting: Setting, tile: int) -> list[int]:
    """Return the cells with a tile in either layer."""
    return sorted({at % CELLS for at in _cells(setting.top + setting.bottom, _any_of(tile))})
