"""The three kinds of bot that can take a seat."""

import ctypes
import inspect
import runpy
import sys
import time
import traceback
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Thread

import psutil

from tilecade.blocks import moves
from tilecade.blocks.api import legal
from tilecade.blocks.api.game import Game, engine_of
from tilecade.blocks.bot.mind import Mind
from tilecade.blocks.bot.search import situation_in
from tilecade.blocks.bot.strengths import STRONGEST
from tilecade.blocks.engine.chance import SEEDS, stream
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.model.vocabulary import Placement
from tilecade.blocks.tbp.frontend import Command, ForfeitError, Frontend
from tilecade.blocks.tbp.limits import obstacle
from tilecade.blocks.tbp.programs import Program, await_answer, command_from
from tilecade.text import shortened

Function = Callable[..., Placement]

SECONDS_FOR_A_FUNCTION = 10  # beyond the thinking time
_REDRAWING_STREAM = 4
_LAST_LINES = 10


@dataclass(frozen=True)
class Conditions:
    rules: Rules
    seed: int
    think: float | None  # seconds a move
    log: Path | None


class Seat(ABC):
    """One bot in one match."""

    name = ""
    cpu_seconds = 0.0

    @abstractmethod
    def move(self, game: Game) -> moves.Placement | None:
        """Return a legal placement, if there is one. May raise ForfeitError."""

    def close(self) -> None:
        return None


def seat_for(bot: str | Function, conditions: Conditions) -> Seat:
    """Raise ValueError with the cause if it names no bot. Nothing is started yet."""
    if callable(bot):
        return _FunctionSeat(bot, conditions)
    kind, _, rest = bot.partition(":")
    if kind == "bot":
        if rest not in map(str, range(STRONGEST + 1)):
            raise ValueError(f"{bot}: the strength must be from 0 to {STRONGEST}")
        return _OwnSeat(int(rest), conditions)
    if kind == "tbp":
        if cause := obstacle(conditions.rules):
            raise ValueError(cause)
        return _ProgramSeat(command_from(rest), conditions)
    if kind == "python" and ":" in rest:
        file, _, name = rest.rpartition(":")
        return _FunctionSeat(_function_in(Path(file).absolute(), name), conditions)
    raise ValueError(f"a seat is bot:STRENGTH, tbp:COMMAND or python:FILE:FUNCTION, not {bot!r}")


class _OwnSeat(Seat):
    def __init__(self, strength: int, conditions: Conditions) -> None:
        self.name = f"Bot ({strength})"
        self._mind = Mind(strength, conditions.seed)
        self._think = conditions.think or float("inf")

    def move(self, game: Game) -> moves.Placement | None:
        engine, began = engine_of(game), time.thread_time()
        choices = self._mind.choices(
            engine.rules,
            situation_in(engine, True),
            legal.way_of(engine),
            lambda: time.thread_time() - began < self._think,
        )
        self.cpu_seconds += time.thread_time() - began
        return choices[0].placement if choices else None


class _ProgramSeat(Seat):
    def __init__(self, command: Command, conditions: Conditions) -> None:
        self.name = "TBP bot"
        self._command = command
        self._conditions = conditions
        self._line: tuple[Program, Frontend] | None = None
        self._played: moves.Placement | None = None
        self._cpu_to_start = 0.0

    def move(self, game: Game) -> moves.Placement | None:
        engine = engine_of(game)
        program, frontend = self._line or self._start()
        way = legal.way_of(engine)
        frontend.tell(engine, self._played)
        time.sleep(self._conditions.think or 0)
        frontend.ask(engine, way)
        places = frontend.placements(engine, await_answer(program, frontend, engine.rules), way)
        self._played = places[0] if places else None
        return self._played

    def close(self) -> None:
        if self._line:
            program, frontend = self._line
            self.cpu_seconds = max(0, _cpu_seconds_of(program) - self._cpu_to_start)
            frontend.end()

    def _start(self) -> tuple[Program, Frontend]:
        program = Program(self._command, self._conditions.log)
        frontend = Frontend(program)
        self._line = program, frontend
        await_answer(program, frontend, self._conditions.rules)
        self.name = frontend.name or self.name
        self._cpu_to_start = _cpu_seconds_of(program)
        return self._line


class _FunctionSeat(Seat):
    """It is given a redrawn copy, so it can neither see ahead nor change the game."""

    def __init__(self, function: Function, conditions: Conditions) -> None:
        self.name = getattr(function, "__name__", "function")
        self._function = function
        self._conditions = conditions
        self._chance = stream(conditions.seed, _REDRAWING_STREAM)
        is_told = conditions.think and "seconds" in inspect.signature(function).parameters
        self._keywords = {"seconds": conditions.think} if is_told else {}

    def move(self, game: Game) -> moves.Placement | None:
        if not game.legal_placements():
            return None
        copy, began = game.redrawn(self._chance.below(SEEDS)), time.process_time()
        with ExitStack() as stack:
            if self._conditions.log:
                log = stack.enter_context(self._conditions.log.open("a", encoding="utf-8"))
                stack.enter_context(redirect_stderr(log))
            stack.enter_context(redirect_stdout(sys.stderr))  # standard output is for the results
            answer = self._answer_in_time(copy)
        self.cpu_seconds += time.process_time() - began
        with suppress(TypeError, ValueError):
            return legal.checked(engine_of(game), answer)
        raise ForfeitError(f"it returned no legal placement ({shortened(repr(answer), 120)})")

    def _answer_in_time(self, game: Game) -> Placement:
        answers: list[Placement | BaseException] = []

        def call() -> None:
            try:
                answers.append(self._function(game, **self._keywords))
            except BaseException as error:
                answers.append(error)

        seconds = SECONDS_FOR_A_FUNCTION + (self._conditions.think or 0)
        thread = Thread(target=call, daemon=True)
        thread.start()
        thread.join(seconds)
        if not answers:
            stop = ctypes.pythonapi.PyThreadState_SetAsyncExc  # or its loop would slow all the rest
            stop(ctypes.c_ulong(thread.ident or 0), ctypes.py_object(SystemExit))
            raise ForfeitError(f"it gave no move for {seconds:g} seconds")
        if isinstance(answer := answers[0], BaseException):
            lines = "".join(traceback.format_exception(answer)).splitlines()[-_LAST_LINES:]
            raise ForfeitError(f"it raised {shortened(repr(answer), 120)}", lines)
        return answer


@cache
def _function_in(file: Path, name: str) -> Function:
    if not file.is_file():
        raise ValueError(f"there is no file {file}")
    sys.path.insert(0, str(file.parent))  # as for a script, so that it finds its neighbours
    try:
        with redirect_stdout(sys.stderr):
            function: Function | None = runpy.run_path(str(file), run_name=file.stem).get(name)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{file} cannot be loaded: {error!r}") from error
    if not callable(function):
        raise ValueError(f"{file} has no function {name!r}")
    return function


def _cpu_seconds_of(program: Program) -> float:
    if program.process is None:
        return 0
    try:
        process = psutil.Process(program.process.pid)
        return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(True)))
    except psutil.Error:
        return 0
