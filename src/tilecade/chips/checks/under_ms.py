"""The glitches and tricks that a level of classic things meets under MS alone."""

from collections import Counter
from collections.abc import Iterator

from tilecade.chips.checks.remarks import Remark, Survey
from tilecade.chips.definitions.catalogue import CLASSIC
from tilecade.chips.definitions.roles import cells_in, is_player, is_roaming
from tilecade.chips.definitions.thing import Kind
from tilecade.chips.engine.codes import CELLS, FLOOR, VOID

_IS_SOMETHING = bytes(code not in (FLOOR, VOID) for code in range(256))
_STEERED_BY_CONTROLLER = ("bug", "paramecium", "teeth")


def under_ms(survey: Survey) -> Iterator[Remark]:
    players = survey.cells(survey.top, is_player)
    if not players and survey.cells(survey.bottom, is_player):
        yield Remark("the only player is buried (the non-existence glitch)")
    for cell in players[:-1]:
        yield Remark("an extra player is a decoy: what hits it kills the real one", cell)
    yield from _monster_list(survey)
    for cell in cells_in(survey.bottom, _IS_SOMETHING):
        if trick := _stacking_trick(survey.top[cell], survey.bottom[cell]):
            yield Remark(trick, cell)


def _monster_list(survey: Survey) -> Iterator[Remark]:
    listed = Counter(survey.setting.monsters)
    monsters = survey.cells(survey.top, is_roaming)
    for cell in monsters:
        if not listed[cell] and CLASSIC[survey.bottom[cell]].footing != "clone machine":
            yield Remark("a monster is not in the monster list, so it never moves", cell)
        elif listed[cell] > 1:
            yield Remark("a monster is listed more than once", cell)
    for cell in listed:
        if cell >= CELLS:
            yield Remark("the monster list names a place off the map")
        elif cell not in monsters:
            yield Remark("the monster list names a cell with no monster", cell)


def _stacking_trick(top: int, bottom: int) -> str:
    upper, lower = CLASSIC[top], CLASSIC[bottom]
    is_covered = not (upper.is_creature and upper.kind is Kind.MONSTER)
    if is_covered and lower.footing == "teleport":
        return "a covered teleport does not work (a broken teleport)"
    if is_covered and lower.toggles:
        return "a covered toggle wall never toggles (a broken toggle wall)"
    if lower.is_creature or not upper.is_creature:
        return "a tile is buried, which only MS allows"
    if lower.footing == "clone machine" and upper.kind is Kind.BLOCK and top == upper.code:
        return "a plain block on a clone machine is copied by a push, not by its button"
    if lower.footing in ("trap", "clone machine") and upper.name in _STEERED_BY_CONTROLLER:
        return "a monster will leave the way an earlier one moved (the controller and boss glitch)"
    return ""
