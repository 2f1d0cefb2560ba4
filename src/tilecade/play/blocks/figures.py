"""A game's statistics and its ending, in words and figures."""

from collections.abc import Callable

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.levels import grade_of
from tilecade.blocks.match.finesse import Finesse
from tilecade.blocks.match.match import Match
from tilecade.blocks.match.modes import Setup
from tilecade.blocks.match.referee import rows_to_go
from tilecade.blocks.rules.mode import Mode, Ranking
from tilecade.blocks.rules.mode_reader import MOST_FIGURES
from tilecade.text import capitalised, clock

ENDINGS = {
    events.PLAYING: "The game was still going.",
    events.BLOCK_OUT: "The next piece had no room to appear.",
    events.LOCK_OUT: "A piece locked wholly above the field.",
    events.PUSH_OUT: "Grey rows pushed the stack out of the top.",
    events.TOP_ROW: "The stack reached the top row.",
    events.GAVE_UP: "The game was ended early.",
    events.GOAL: "You reached the goal.",
    events.TIME_UP: "The time ran out.",
    events.OUT_OF_PIECES: "The pieces ran out.",
    events.COMBO_BROKEN: "A piece cleared nothing, which broke the combo.",
    events.NO_PERFECT: "The field was not cleared in time.",
    events.LAST_LEVEL: "The last level came before the goal.",
    events.CUT_OFF: "The host went away.",
    events.SURVIVED: "You outlasted the others.",
}
_LONGEST_CAPTION = 42


def stopwatch(frames: int) -> str:
    seconds, hundredths = divmod(frames * 100 // FRAMES_A_SECOND, 100)
    return f"{clock(seconds)}.{hundredths:02}"


def _per_second(count: int, game: Game) -> float:
    return count * FRAMES_A_SECOND / game.frames if game.frames else 0.0


def _pieces_left(game: Game, mode: Mode) -> int:
    tally = game.tally
    limits = (
        mode.pieces,
        len(mode.queue + mode.hold) if mode.only_queue else 0,
        tally.last_perfect + mode.perfect_within if mode.perfect_within else 0,
    )
    return max(0, min(filter(None, limits), default=0) - tally.pieces)


# By the names that mode files use: the label, and how the value is found.
_FIGURES: dict[str, tuple[str, Callable[[Game, Mode], object]]] = {
    "score": ("Score", lambda game, _: game.tally.score),
    "grade": ("Grade", lambda game, _: grade_of(game.rules, game.tally) or "-"),
    "level": ("Level", lambda game, _: game.level),
    "lines": ("Lines", lambda game, _: game.tally.lines),
    "grey rows": ("Grey rows", lambda game, _: game.tally.grey_lines),
    "to go": ("To go", rows_to_go),
    "time": ("Time", lambda game, _: stopwatch(game.frames)),
    "time left": (
        "Left",
        lambda game, mode: stopwatch(max(0, (mode.survive or mode.time) - game.frames)),
    ),
    "pieces": ("Pieces", lambda game, _: game.tally.pieces),
    "pieces left": ("To place", _pieces_left),
    "attack": ("Attack", lambda game, _: game.tally.attack),
    "quads": ("Quads", lambda game, _: game.tally.quads),
    "spins": ("Spins", lambda game, _: game.tally.spins),
    "combo": ("Combo", lambda game, _: max(0, game.tally.combo)),
    "best combo": ("Best combo", lambda game, _: game.tally.best_combo),
    "perfect clears": ("Perfects", lambda game, _: game.tally.perfects),
    "pps": ("PPS", lambda game, _: f"{_per_second(game.tally.pieces, game):.2f}"),
    "apm": ("APM", lambda game, _: f"{_per_second(60 * game.tally.attack, game):.1f}"),
    "lpm": ("LPM", lambda game, _: f"{_per_second(60 * game.tally.lines, game):.1f}"),
    "kpp": ("KPP", lambda game, _: f"{game.presses / max(1, game.tally.pieces):.2f}"),
    "vs": (
        "VS",
        lambda game, _: (
            f"{_per_second(100 * (game.tally.attack + game.tally.grey_lines), game):.1f}"
        ),
    ),
}


def figure(name: str, match: Match, seat: int) -> tuple[str, str]:
    """Return a figure's label and value."""
    game = match.games[seat]
    if name == "next row":
        return "Next row", f"{match.referees[seat].frames_to_rise(game) / FRAMES_A_SECOND:.1f}"
    label, value = _FIGURES[name]
    return label, str(value(game, match.referees[seat].mode))


def finesse_figures(finesse: Finesse) -> tuple[tuple[str, str], ...]:
    judged, faults = finesse.judged, finesse.faults
    share = f"{100 * (judged - faults) // judged}%" if judged else "-"
    return ("Faults", str(faults)), ("Finesse", share)


def live_figures(match: Match, seat: int) -> tuple[tuple[str, str], ...]:
    names = match.setup.mode.figures or _usual_names(match.setup, match.finesse is not None)
    faults = finesse_figures(match.finesse) if match.finesse else ()
    return (*(figure(name, match, seat) for name in names[: MOST_FIGURES - len(faults)]), *faults)


def _usual_names(setup: Setup, has_finesse: bool) -> tuple[str, ...]:
    """What the goal and the limits need comes first."""
    mode, rules = setup.mode, setup.rules
    has_time_left = mode.time or mode.survive
    rest: tuple[str, ...] = ("score", "level", "lines", "time left" if has_time_left else "time")
    if rules.has_chains:
        if mode.ranking is Ranking.TIME or setup.is_race:
            rest = ("pieces", "pps", "kpp", "lpm")
        elif mode.is_versus:
            rest = ("score", "lines", "attack", "apm", "vs", "pps", rest[-1])
        else:
            rest = ("score", "lines", rest[-1], "pps") if has_finesse else (*rest, "pps", "apm")
    needed = {
        "to go": (mode.rows or mode.grey_rows) and mode.ranking is not Ranking.SCORE,
        "time": (mode.ranking in (Ranking.TIME, Ranking.SURVIVAL) or setup.is_race)
        and not has_time_left,
        "time left": has_time_left and mode.has_goal,
        "pieces left": mode.pieces or mode.only_queue or mode.perfect_within,
        "next row": mode.rise_every,
        "score": mode.score,
        "level": mode.level,
        "combo": mode.combo or mode.ranking is Ranking.COMBO,
        **_counted(setup),
    }
    first = [name for name, is_needed in needed.items() if is_needed]
    return tuple(dict.fromkeys((*first, *(("lines", "time") if mode.title else rest))))


def _counted(setup: Setup) -> dict[str, object]:
    mode = setup.mode
    return {
        "grade": setup.rules.grades and mode.ranking is Ranking.SCORE,
        "lines": mode.ranking is Ranking.ROWS,
        "grey rows": mode.ranking is Ranking.GREY_ROWS,
        "spins": mode.spins,
        "perfect clears": (
            mode.perfect_clears or mode.perfect_within or mode.ranking is Ranking.PERFECT_CLEARS
        ),
    }


def final_names(setup: Setup) -> tuple[str, ...]:
    mode = setup.mode
    names: tuple[str, ...] = ("score", "time", "lines", "level")
    if mode.title:
        names = ("time", "lines", "pieces")
    elif not setup.rules.has_chains:
        names += ("pieces", "pps", "quads")
    elif mode.ranking is Ranking.TIME and not mode.score and not mode.level:
        names = ("time", "lines", "pieces", "pps", "kpp", "quads", "spins")
    elif mode.is_versus:
        names += ("attack", "pps", "apm", "vs")
    else:
        names += ("pieces", "pps", "kpp", "quads", "spins", "best combo")
    first = [name for name, is_needed in _counted(setup).items() if is_needed]
    return mode.final_figures or tuple(dict.fromkeys((*first, *names)))[: len(names) + 1]


def caption(setup: Setup) -> str:
    """The goal must be read, so the rules are named only where there is room."""
    mode = setup.mode
    if setup.is_race:
        return capitalised(
            f"{mode.name}: {'with handicaps' if setup.has_handicaps else 'finish first'}"
        )
    goal = f"{mode.title or mode.name}: {mode.about}"
    whole = f"{setup.rules.name} {goal}"
    return capitalised(goal if mode.title or len(whole) > _LONGEST_CAPTION else whole)
