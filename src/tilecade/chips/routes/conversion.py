"""Routes to and from solutions. It takes a running game, as a click depends on where he stands."""

from dataclasses import replace

from tilecade.chips.engine.base import Engine
from tilecade.chips.engine.codes import (
    CLICK_REACH,
    CLICK_SPAN,
    FIRST_CLICK,
    NO_MOVE,
    SIZE,
    WON,
)
from tilecade.chips.engine.ms.state import NO_GOAL, MsState
from tilecade.chips.errors import FormatError
from tilecade.chips.model.level import Level
from tilecade.chips.model.route import CLICKS, KEYS, VIEW_SIDE, Route, Start
from tilecade.chips.model.solution import Origin, Solution
from tilecade.chips.model.vocabulary import Move, click
from tilecade.chips.routes.turns import UNIT_TICKS, is_players_turn, moves_by_unit, play_unit
from tilecade.chips.runs.timeline import Timeline
from tilecade.chips.runs.verify import verify

_CHARACTERS = {int(move): character for character, move in KEYS.items()}
_MS_ORDER = (Move.NORTH, Move.SOUTH, Move.WEST, Move.EAST)
_LONGEST_LAST_SLIDE = 200  # in units


def solution_of(level: Level, route: Route) -> Solution:
    """It need not win. May raise UnplayableError."""
    timeline, unit = Timeline(level, *route.start), UNIT_TICKS[route.start.ruleset]
    unplayed = []
    for index, character in enumerate(route.moves):
        if not timeline.engine.outcome:
            play_unit(timeline, move_for(character, timeline.engine))
        elif timeline.engine.cause and KEYS.get(character):
            unplayed.append((index * unit, int(KEYS[character])))
    run = _with_last_slide(timeline).solution()
    return replace(run, moves=(*run.moves, *unplayed), origin=Origin.ASSISTED)


def move_for(character: str, engine: Engine) -> int:
    """What pads a step is no move, whatever it is."""
    if character == "-" or not is_players_turn(engine):
        return NO_MOVE
    if character in KEYS:
        return int(KEYS[character])
    if not isinstance(engine, MsState):
        return NO_MOVE
    row, column = divmod(CLICKS.index(character), VIEW_SIDE)
    (left, top), (y, x) = _view_corner(engine), divmod(_cell_when_he_moves(engine), SIZE)
    dx, dy = left + column - x, top + row - y
    return click(dx, dy) if max(abs(dx), abs(dy)) <= CLICK_REACH else NO_MOVE


def route_of(level: Level, run: Solution) -> Route:
    """Raise FormatError if the route would not end as the run does. May raise UnplayableError."""
    timeline, characters = Timeline(level, *Start.of(run)), []
    for move in moves_by_unit(level, run):
        characters.append(character := _character_for(move, timeline.engine))
        if not timeline.engine.outcome:
            play_unit(timeline, move_for(character, timeline.engine))
    verdict, unit = verify(level, run), UNIT_TICKS[run.ruleset]
    end = _with_last_slide(timeline)
    if verdict.won and (
        end.engine.outcome != WON or end.solution().ticks // unit > verdict.ticks // unit
    ):
        raise FormatError(f"{level.label}: a route cannot hold its mouse clicks as they were made")
    return Route(Start.of(run), "".join(characters))


def _with_last_slide(timeline: Timeline) -> Timeline:
    """People trim the waits from a route's end, where he is already on his way into the exit."""
    trial = timeline.copy()
    for _ in range(_LONGEST_LAST_SLIDE):
        if not trial.engine.outcome:
            play_unit(trial, NO_MOVE)
    return trial if trial.engine.outcome == WON else timeline


def _character_for(move: int, engine: Engine) -> str:
    if not isinstance(engine, MsState) or move == NO_MOVE:
        return _CHARACTERS.get(move, "-")
    if move < FIRST_CLICK:
        return _CHARACTERS[next(key for key in _MS_ORDER if move & key)]
    dy, dx = (each - CLICK_REACH for each in divmod(move - FIRST_CLICK, CLICK_SPAN))
    (left, top), (y, x) = _view_corner(engine), divmod(_cell_when_he_moves(engine), SIZE)
    column, row = (max(0, min(each, VIEW_SIDE - 1)) for each in (x + dx - left, y + dy - top))
    return CLICKS[VIEW_SIDE * row + column]


def _view_corner(engine: Engine) -> tuple[int, int]:
    y, x = (
        max(0, min(along - VIEW_SIDE // 2, SIZE - VIEW_SIDE))
        for along in divmod(engine.player_cell(), SIZE)
    )
    return x, y


def _cell_when_he_moves(engine: MsState) -> int:
    """A solution counts a click from there, and a slide comes first in the tick."""
    if not engine.player.sliding:
        return engine.player_cell()
    trial = engine.copy()
    assert isinstance(trial, MsState)
    trial.waiting, trial.goal = NO_MOVE, NO_GOAL
    trial.step()
    return trial.player_cell()
