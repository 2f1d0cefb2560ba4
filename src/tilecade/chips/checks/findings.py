"""What is wrong with a level, or worth a second look.

An error means that the level cannot be played or won or, if its pack has no definitions, saved as
a DAT. All else is a warning.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tilecade.chips.checks.remarks import Remark, Severity, Survey, error
from tilecade.chips.checks.under_ms import under_ms
from tilecade.chips.definitions import roles
from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.lynx_tables import tables_of
from tilecade.chips.definitions.reach import Reach
from tilecade.chips.editing.cells import on_map
from tilecade.chips.engine.codes import CELLS, SIZE, VOID
from tilecade.chips.engine.lynx.set_up import refusals
from tilecade.chips.formats.dat import PASSWORD_LENGTH, unwritable
from tilecade.chips.model.level import Level, Point, Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.chips.runs.start import lynx_only

_MOST_CUSTOMARY = 999  # seconds or chips: three digits
_MOST_CHIPS = 0x7FFF


@dataclass(frozen=True)
class Finding:
    severity: Severity
    message: str
    level_number: int
    cell: Point | None = None
    ruleset: Ruleset | None = None  # None if it holds under both


def check_level(level: Level, ruleset: Ruleset) -> list[Finding]:
    """Return the errors, and then the warnings."""
    return _errors_first(_findings(level, [ruleset]))


def check_pack(pack: Pack, rulesets: Iterable[Ruleset], only: int | None = None) -> list[Finding]:
    """Return each level's findings in turn, or `only` those of the level at that index.

    What holds under both rulesets is given once, and so is it that MS refuses a whole pack.
    """
    wanted: list[Ruleset] = list(dict.fromkeys(rulesets))
    clashes = Clashes(pack.levels)
    found = []
    for index in range(len(pack.levels)) if only is None else [only]:
        level = pack.levels[index]
        shared = [Finding(Severity.WARNING, message, level.number) for message in clashes.of(index)]
        if level.definitions and wanted == [Ruleset.MS]:
            return list(_findings(level, wanted))
        found += _errors_first([*shared, *_findings(level, wanted)])
        if level.definitions and Ruleset.MS in wanted:
            wanted.remove(Ruleset.MS)
    return found


def _errors_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.severity is Severity.WARNING)


def _findings(level: Level, rulesets: list[Ruleset]) -> Iterator[Finding]:
    if level.damage:
        yield Finding(Severity.ERROR, level.damage, level.number)
        return
    survey = Survey(level)
    groups: dict[Ruleset | None, Iterable[Remark]] = {}
    if not level.definitions or Ruleset.LYNX in rulesets:
        groups[None] = _under_both(survey)
    for ruleset in rulesets:
        if ruleset is Ruleset.LYNX:
            groups[ruleset] = _under_lynx(survey)
        elif level.definitions:
            groups[ruleset] = [error(lynx_only(level.definitions))]
        else:
            groups[ruleset] = under_ms(survey)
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


def _under_both(survey: Survey) -> Iterator[Remark]:
    level = survey.level
    for fault in filter(None, [level.refusal, *([] if level.definitions else unwritable(level))]):
        yield error(fault)
    if not survey.holding(roles.is_player):
        yield error("there is no player")
    yield from _way_out(survey)
    if not level.definitions:
        yield from _in_other_games(level)
    yield from _details(survey)
    yield from _machinery(survey)
    for layer in (level.top[:CELLS], level.bottom[:CELLS]):
        yield from _oddities(layer, level.definitions)


def _way_out(survey: Survey) -> Iterator[Remark]:
    reach, needed = Reach(survey.setting, survey.definitions), survey.setting.chips_needed
    exits = survey.ever_holding(roles.is_exit)
    sockets = survey.ever_holding(roles.is_socket)
    first_socket = sockets[0] if sockets else -1
    has_player = bool(survey.cells(survey.top, roles.is_player))
    walled_off = has_player and not reach.may_win(with_all_chips=True)
    if not exits and not reach.prospects.can_be_won_from_afar():
        yield error("there is no exit")
    elif walled_off:
        yield error("walls cut the player off from every exit", exits[0])
    if (chips := reach.prospects.most_chips()) < needed:
        message = f"too few chips: it needs {needed}, and the map has {chips}"
        if has_player and not walled_off and not reach.may_win(with_all_chips=False):
            yield error(message, first_socket)
        else:
            yield Remark(f"{message}, so no socket can open", first_socket)
    elif sockets and needed == 0:
        yield Remark("it needs no chips, so a socket is open from the start", first_socket)


def _in_other_games(level: Level) -> Iterator[Remark]:
    if len(level.password) != PASSWORD_LENGTH:
        yield Remark("it has no four-character password, so Tile World leaves it out")
    elif not re.fullmatch("[A-Z]+", level.password):
        yield Remark("its password has more than the letters A to Z, so it may not be typable")
    if level.time_limit > _MOST_CUSTOMARY:
        yield Remark(f"its time limit is over {_MOST_CUSTOMARY}, the most that other games show")


def _details(survey: Survey) -> Iterator[Remark]:
    level = survey.level
    if level.chips_needed > _MOST_CHIPS:
        yield Remark(f"it needs over {_MOST_CHIPS} chips, which wraps round to a negative count")
    hints = survey.ever_holding(roles.is_hint)
    if hints and not level.hint:
        yield Remark("there is a hint tile, but no hint", hints[0])
    elif level.hint and not hints:
        yield Remark("there is a hint, but no hint tile to show it")


def _machinery(survey: Survey) -> Iterator[Remark]:
    level, setting = survey.level, survey.setting
    # A wire is kept only if its target starts with the footing.
    traps, machines = survey.holding(roles.is_trap), survey.holding(roles.is_clone_machine)
    brown = survey.ever_holding(roles.is_brown_button)
    yield from _wiring(setting.trap_wires, brown, "brown button", traps, "trap")
    red = survey.ever_holding(roles.is_red_button)
    yield from _wiring(setting.clone_wires, red, "red button", machines, "clone machine")
    for wire in level.trap_wires + level.clone_wires:
        if not all(map(on_map, wire)):
            ends = [SIZE * y + x for x, y in wire if on_map((x, y))]
            yield Remark("a wire has an end off the map", ends[0] if ends else -1)
    wired = set(dict(setting.clone_wires).values())
    fillable = roles.marks_ever(survey.definitions, roles.is_fillable)
    for cell in survey.cells(survey.top, roles.is_clone_machine):
        if cell in wired and not fillable[survey.top[cell]]:
            yield Remark("a wired clone machine has nothing on it to copy", cell)


def _wiring(
    wires: list[tuple[int, int]], buttons: list[int], button: str, targets: list[int], footing: str
) -> Iterator[Remark]:
    starts = Counter(start for start, _ in wires)
    for cell in buttons:
        if not starts[cell]:
            yield Remark(f"a {button} has no wire", cell)
        elif starts[cell] > 1:
            yield Remark(f"a {button} has several wires, and works only one", cell)
    ends = {end for _, end in wires}
    for cell in targets:
        if cell not in ends:
            yield Remark(f"a {footing} has no wire", cell)
    for start, end in wires:
        if start < CELLS and start not in buttons:
            yield Remark(f"a {footing}'s wire starts where there is no {button}", start)
        if end < CELLS and end not in targets:
            yield Remark(f"a {button}'s wire ends where there is no {footing}", end)


def _oddities(layer: bytes, definitions: Definitions) -> Iterator[Remark]:
    for cell in sorted(
        roles.cells_in(layer, _odd_codes(definitions)), key=lambda at: layer[at] >= VOID
    ):
        if (code := layer[cell]) < VOID:
            yield Remark(f"a tile is not meant for levels: {definitions.name_of(code)}", cell)
        else:
            yield Remark(f"the unknown tile 0x{code:02X} acts as a wall", cell)
    if len(layer) < CELLS:
        yield Remark("a layer ends early, and nothing can enter the rest", len(layer))


@lru_cache(maxsize=8)
def _odd_codes(definitions: Definitions) -> bytes:
    return bytes(map(definitions.is_oddity, range(256)))


def _under_lynx(survey: Survey) -> Iterator[Remark]:
    for cell, reason in refusals(survey.setting, tables_of(survey.definitions)):
        if cell >= 0 or survey.cells(survey.bottom, roles.is_player):  # else both rulesets miss him
            yield error(f"{reason}, so Lynx refuses the level", cell)
