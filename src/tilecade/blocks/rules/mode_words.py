"""A mode's goal and length, in words."""

from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.rules.mode import Mode, Ranking

NO_END = "last as long as you can"

_MINUTE = 60 * FRAMES_A_SECOND
_AIMS = {
    Ranking.ROWS: "clear rows",
    Ranking.GREY_ROWS: "clear grey rows",
    Ranking.COMBO: "keep a combo going",
    Ranking.PERFECT_CLEARS: "make perfect clears",
}


def goal_phrase(mode: Mode) -> str:
    if mode.puzzles:
        return f"solve {_some(len(mode.puzzles), 'puzzle')}"
    limits = [_duration(mode.time) if mode.time else "", _some(mode.pieces, "piece")]
    limit = " or ".join(filter(None, limits))
    if mode.has_goal:
        goal = " and ".join(_goals(mode)) + (f" in {limit}" if limit else "")
        return f"be the first to {goal}" if mode.is_versus else goal
    if limit:
        return f"{_AIMS.get(mode.ranking, 'score')} for {limit}"
    if mode.is_versus:
        return "be the last to top out"
    if mode.perfect_within:
        return f"clear all every {mode.perfect_within} pieces"
    if mode.ranking in _AIMS:
        return f"{_AIMS[mode.ranking]} for as long as you can"
    return "no goal, with undo" if mode.undoable else NO_END


def length_phrase(mode: Mode, length: int) -> str:
    return _duration(length) if mode.length_is_time else _some(length, "row")


def _goals(mode: Mode) -> list[str]:
    phrases = {
        "rows": f"clear {_some(mode.rows, 'row')}",
        "grey_rows": f"clear {_some(mode.grey_rows, 'grey row')}",
        "clear_field": "clear everything",
        "score": f"score {mode.score}",
        "level": f"reach level {mode.level}",
        "spins": f"make {_some(mode.spins, 'spin')}",
        "combo": f"make a combo of {mode.combo}",
        "perfect_clears": f"make {_some(mode.perfect_clears, 'perfect clear')}",
        "survive": f"last {_duration(mode.survive)}",
    }
    return [phrase for goal, phrase in phrases.items() if getattr(mode, goal)]


def _duration(frames: int) -> str:
    if frames % _MINUTE == 0:
        return _some(frames // _MINUTE, "minute")
    return _some(round(frames / FRAMES_A_SECOND, 2), "second")


def _some(count: float, thing: str) -> str:
    return f"{count:.8g} {thing}{'' if count == 1 else 's'}" if count else ""
