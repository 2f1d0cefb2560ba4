"""Reading the runs of a text pack."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.thing import DIRECTIONS
from tilecade.chips.engine.codes import LAST_TICK, RUNNING, TICKS_A_SECOND
from tilecade.chips.errors import UnplayableError
from tilecade.chips.formats.text.moves import read_moves
from tilecade.chips.formats.tws import MOST_MOVES
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Origin, Solution
from tilecade.chips.runs.start import lynx_only, start_engine
from tilecade.textfiles.values import Table, Value

_KEYS: Final = ("rules", "moves", "ticks", "seed", "step", "force_direction")
_MOST_SEED: Final = 0xFFFFFFFF
_COASTING_TICKS: Final = 60 * TICKS_A_SECOND  # a slide may reach the exit long after the last move
_MOST_HOURS_PLAYED: Final = 10
_HEADING: Final = re.compile(
    r"^[ \t]*\[\[[ \t]*(level[ \t]*\.[ \t]*)?run[ \t]*\]\](?:[ \t]*#[ \t]*origin:[ \t]*(\w+))?",
    re.IGNORECASE | re.MULTILINE,
)


def read_ruleset(value: Value) -> Ruleset:
    return Ruleset(value.choice([ruleset.value for ruleset in Ruleset]))


class RunReader:
    """Gathers a file's runs, and limits the memory and time that a few words can ask for."""

    def __init__(self, definitions: Definitions) -> None:
        self._definitions = definitions
        self.solutions: list[Solution] = []
        self._moves_left = MOST_MOVES
        self._ticks_left = _MOST_HOURS_PLAYED * 60 * 60 * TICKS_A_SECOND

    def add(self, run: Value, level: Level, level_keys: Sequence[str]) -> None:
        table = run.table(_KEYS, level_keys)
        solution = self._read(table, level.number, level.password)
        if "ticks" not in table:
            self._ticks_left -= solution.last_tick + _COASTING_TICKS
            if self._ticks_left < 0:
                cause = f"over {_MOST_HOURS_PLAYED} hours of runs need playing; give their ticks"
                raise table["moves"].mistake(cause)
            solution = _timed(solution, level)
        self.solutions.append(solution)

    def add_stray(self, run: Value) -> None:
        """Add a run whose number and password are those of no level."""
        table = run.table(("level", "password", *_KEYS))
        if "level" not in table:
            raise run.mistake("a level's run should start with [[level.run]]")
        self.solutions.append(self._read(table, table["level"].number(), table["password"].text()))

    def _read(self, table: Table, level_number: int, password: str) -> Solution:
        ruleset = read_ruleset(table["rules"])
        if self._definitions and ruleset is Ruleset.MS:
            raise table["rules"].mistake(lynx_only(self._definitions))
        if self._definitions and "ticks" not in table:  # a hostile level can take 5 ms a tick
            raise table["moves"].bad_key("in a pack with definitions, a run must give its ticks")
        moves, end = read_moves(table["moves"], self._moves_left)
        self._moves_left -= len(moves)
        direction = table.optional("force_direction", DIRECTIONS[0]).choice(DIRECTIONS)
        return Solution(
            level_number=level_number,
            password=password,
            ruleset=ruleset,
            ticks=table["ticks"].number(-1, LAST_TICK) if "ticks" in table else min(end, LAST_TICK),
            moves=moves,
            seed=table.optional("seed", 0).number(0, _MOST_SEED),
            step=table.optional("step", 0).number(0, 7),
            force_direction=DIRECTIONS.index(direction),
        )


def with_origins(runs: Sequence[Solution], source: str) -> tuple[Solution, ...]:
    """How a run was made is a comment on its heading, so that a pack can stay at version 1."""
    headings = sorted(_HEADING.findall(source), key=lambda heading: not heading[0])  # strays last
    if len(headings) != len(runs):
        return tuple(runs)
    origins = {origin.value: origin for origin in Origin}
    return tuple(
        replace(run, origin=origins[word.lower()]) if word.lower() in origins else run
        for run, (_, word) in zip(runs, headings, strict=True)
    )


def _timed(run: Solution, level: Level) -> Solution:
    """Give a run the time at which its game ends. One that decides nothing lasts as written."""
    try:
        engine = start_engine(level, run.ruleset, run.seed, run.step, run.force_direction)
    except UnplayableError:
        return run
    ticks, moves = [tick for tick, _ in run.moves], [move for _, move in run.moves]
    engine.run(ticks, moves, run.last_tick + _COASTING_TICKS)
    return run if engine.outcome == RUNNING else replace(run, ticks=engine.time)
