"""Reading the runs of a text pack."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from tilecade.chips.engine.codes import LAST_TICK, RUNNING, TICKS_A_SECOND
from tilecade.chips.errors import UnplayableError
from tilecade.chips.formats.text import DIRECTIONS
from tilecade.chips.formats.text.moves import read_moves
from tilecade.chips.formats.tws import MOST_MOVES
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Origin, Solution
from tilecade.chips.runs.start import start_engine
from tilecade.textfiles.values import Table, Value

_KEYS: Final = ("rules", "moves", "ticks", "seed", "step", "force_direction", "origin")
_MOST_SEED: Final = 0xFFFFFFFF
_COASTING_TICKS: Final = 60 * TICKS_A_SECOND  # a slide may reach the exit long after the last move
_MOST_HOURS_PLAYED: Final = 10


def read_ruleset(value: Value) -> Ruleset:
    return Ruleset(value.choice([ruleset.value for ruleset in Ruleset]))


class RunReader:
    """Gathers a file's runs, and limits the memory and time that a few words can ask for."""

    def __init__(self) -> None:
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
        moves, end = read_moves(table["moves"], self._moves_left)
        self._moves_left -= len(moves)
        direction = table.optional("force_direction", DIRECTIONS[0]).choice(DIRECTIONS)
        origin = table.optional("origin", Origin.UNKNOWN.value)
        return Solution(
            level_number=level_number,
            password=password,
            ruleset=read_ruleset(table["rules"]),
            ticks=table["ticks"].number(-1, LAST_TICK) if "ticks" in table else min(end, LAST_TICK),
            moves=moves,
            seed=table.optional("seed", 0).number(0, _MOST_SEED),
            step=table.optional("step", 0).number(0, 7),
            force_direction=DIRECTIONS.index(direction),
            origin=Origin(origin.choice([each.value for each in Origin])),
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
