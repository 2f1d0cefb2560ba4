"""The modes that can be played, and how each is fitted to a rule set."""

import json
import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Final

from tilecade.blocks.engine.controls import DROP, FRAMES_A_SECOND
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import DefinitionError, Keys, Library, merged, spelling
from tilecade.blocks.rules.mode import Mode, Ranking
from tilecade.blocks.rules.mode_reader import read_mode
from tilecade.blocks.rules.mode_words import NO_END
from tilecade.blocks.rules.reader import read_rules
from tilecade.text import clock
from tilecade.textfiles.mistakes import Mistake, quoted
from tilecade.textfiles.values import Value

# What is played when no mode is named: alone, by two, and from a position.
USUAL_MODE: Final = "marathon"
USUAL_VERSUS: Final = "versus"
USUAL_PRACTICE: Final = "practice"
MODES: Final = Library[Mode]("modes", "mode", read_mode)

_ROWS: Final = re.compile(r"([0-9]{1,9})\s*(?:rows?|lines?)?", re.IGNORECASE)
_ROOM_TO_PLAY: Final = 2  # rows


def usual_versus() -> Mode:
    return MODES.built_in(USUAL_VERSUS)


@lru_cache(maxsize=16)
def race(rows: int, digs: bool) -> Mode:
    """Return a race to clear rows, or grey ones, which every rule set can play."""
    goal = {"grey_rows" if digs else "rows": rows}
    keys = {"players": "versus", "attacks": False, "levels_rise": False, "delays": False, **goal}
    return read_mode(f"{'dig' if digs else 'sprint'} race {rows}", Value(keys))


def scripted_mode(is_versus: bool, levels_rise: bool) -> Mode:
    """Return the mode of a game that a program plays through the Python API."""
    keys = {"players": "versus" if is_versus else 1, "ranking": "none", "choose_level": True}
    return read_mode("program", Value({**keys, "levels_rise": levels_rise}))


def find_mode(rules: Rules, name_or_path: str | os.PathLike[str]) -> Mode:
    """Return a mode as these rules play it. May raise DefinitionError."""
    return fitted(MODES.find(name_or_path), rules)


def modes_of(rules: Rules, modes: Iterable[Mode] | None = None) -> dict[str, Mode]:
    """Return those of `modes`, or else of all, that work under these rules."""
    offered = {}
    for mode in MODES.listing()[0] if modes is None else modes:
        with suppress(DefinitionError):
            offered[mode.name] = fitted(mode, rules)
    return offered


@lru_cache(maxsize=256)
def fitted(mode: Mode, rules: Rules) -> Mode:
    """Lay the rules' `[mode.NAME]` over a mode. Raises DefinitionError if it cannot work."""
    if mode.name in rules.without_modes:
        raise DefinitionError(f"the {rules.name} rules have no {mode.name!r} mode")
    try:
        if changes := _changes_to(mode, rules):
            mode = _changed(mode, changes)
        if rules.last_level and mode.levels_rise and mode.about == NO_END:
            mode = _changed(mode, {"about": f"reach level {rules.last_level}"})
        fault = fault_of(mode, rules)
    except Mistake as mistake:
        fault = str(mistake)
    if fault:
        raise DefinitionError(f"{mode.name} cannot be played under the {rules.name} rules: {fault}")
    return mode


def of_length(mode: Mode, length: int | str) -> Mode:
    """`length` is in rows or frames, or as it was typed. May raise DefinitionError."""
    if not mode.length_key or mode.puzzles:
        raise DefinitionError(f"{mode.name} has no length to change")
    if isinstance(length, int) and mode.length_is_time:
        seconds, frames = divmod(length, FRAMES_A_SECOND)
        length = f"{length} frames" if frames else f"{seconds} s"
    if not mode.length_is_time:
        if not (rows := _ROWS.fullmatch(str(length).strip())):
            raise DefinitionError(
                f"the length should be a number of rows, not {quoted(str(length))}"
            )
        length = int(rows[1])
    try:
        other = _changed(mode, {mode.length_key: length}, "about")
    except Mistake as mistake:
        raise DefinitionError(str(mistake).replace(mode.length_key, "the length", 1)) from None
    if not getattr(other, mode.length_key):
        raise DefinitionError("the length must be more than 0")
    if other.digest == mode.digest:
        return mode
    shown = clock(other.length // FRAMES_A_SECOND) if mode.length_is_time else other.length
    return replace(other, name=f"{mode.name} {shown}")


@lru_cache(maxsize=64)
def rules_for(mode: Mode, rules: Rules) -> Rules:
    """Return the rules at the mode's width. Raises Mistake where `fault_of` finds one."""
    if mode.width in (0, rules.width):
        return rules
    keys = merged(json.loads(rules.definition), {"width": mode.width})
    return read_rules(rules.name, Value(keys))


def fault_of(mode: Mode, rules: Rules) -> str:
    """Say why a mode cannot work under these rules, if it cannot."""
    if mode.puzzles:
        return next(filter(None, (fault_of(puzzle, rules) for puzzle in mode.puzzles)), "")
    try:
        rules = rules_for(mode, rules)
    except Mistake as mistake:
        return f"at a width of {mode.width}, {mistake}"
    rows = mode.field.split()
    height = max(len(rows), mode.start_grey_rows)
    lacking = {*mode.queue, *mode.hold} - {LETTERS[kind] for kind in rules.kinds}
    needs_combos = mode.combo or mode.keep_combo or mode.ranking is Ranking.COMBO
    needs_perfects = (
        mode.perfect_clears or mode.perfect_within or mode.ranking is Ranking.PERFECT_CLEARS
    )
    faults = {
        f"its field is not {rules.width} wide": rows and len(rows[0]) != rules.width,
        f"it starts with {height} rows, which is too many for a field of {rules.visible}": (
            height > rules.visible - _ROOM_TO_PLAY
        ),
        "it needs hold": mode.hold and not rules.has_hold,
        "it needs a hard drop": mode.retries_faults and DROP not in rules.actions,
        "it needs spins": mode.spins and not rules.has_spins,
        "it needs combos": needs_combos and not rules.has_chains,
        "it needs perfect clears": needs_perfects and not rules.has_perfects,
        f"it needs the pieces {''.join(sorted(lacking))}": lacking,
        f"the last level is {rules.last_level}": 0 < rules.last_level < mode.level,
    }
    return next((fault for fault, is_found in faults.items() if is_found), "")


def _changes_to(mode: Mode, rules: Rules) -> Keys:
    keys = {spelling(key): raw for key, raw in json.loads(rules.definition).items()}
    tables = {spelling(name): table for name, table in keys.get("mode", {}).items()}
    changes: Keys = tables.get(spelling(mode.name), {})
    return changes


def _changed(mode: Mode, changes: Keys, *dropped: str) -> Mode:
    keys = json.loads(mode.definition)
    kept = {key: raw for key, raw in keys.items() if spelling(key) not in dropped}
    return read_mode(mode.name, Value(merged(kept, changes)))
