"""A game's statistics and its ending, in words and figures."""

from collections.abc import Callable, Iterable

from tilecade.blocks.engine import events
from tilecade.blocks.engine.controls import FRAMES_A_SECOND
from tilecade.blocks.engine.game import Game
from tilecade.blocks.match.finesse import Finesse
from tilecade.blocks.match.modes import VERSUS, Mode, Ranking, Setup
from tilecade.text import clock

ENDINGS = {
    events.PLAYING: "The game was still going.",
    events.BLOCK_OUT: "The next piece had no room to appear.",
    events.LOCK_OUT: "A piece locked wholly above the field.",
    events.PUSH_OUT: "Grey rows pushed the stack out of the top.",
    events.TOP_ROW: "The stack reached the top row.",
    events.GAVE_UP: "The game was ended early.",
    events.GOAL: "You reached the goal.",
    events.TIME_UP: "The time ran out.",
    events.CUT_OFF: "The host went away.",
    events.SURVIVED: "You outlasted the others.",
}


def stopwatch(frames: int) -> str:
    seconds, hundredths = divmod(frames * 100 // FRAMES_A_SECOND, 100)
    return f"{clock(seconds)}.{hundredths:02}"


def _per_second(count: int, game: Game) -> float:
    return count * FRAMES_A_SECOND / game.frames if game.frames else 0.0


def _rows_left(game: Game, mode: Mode) -> int:
    return max(0, mode.lines - game.tally.lines, mode.grey_rows - game.tally.grey_lines)


_FIGURES: dict[str, Callable[[Game, Mode], object]] = {
    "Score": lambda game, _: game.tally.score,
    "Level": lambda game, _: game.level,
    "Lines": lambda game, _: game.tally.lines,
    "To go": _rows_left,
    "Time": lambda game, _: stopwatch(game.frames),
    "Left": lambda game, mode: stopwatch(mode.frames - game.frames),
    "Pieces": lambda game, _: game.tally.pieces,
    "Attack": lambda game, _: game.tally.attack,
    "Quads": lambda game, _: game.tally.quads,
    "T-spins": lambda game, _: game.tally.spins,
    "Best combo": lambda game, _: game.tally.best_combo,
    "PPS": lambda game, _: f"{_per_second(game.tally.pieces, game):.2f}",
    "APM": lambda game, _: f"{_per_second(60 * game.tally.attack, game):.1f}",
    "LPM": lambda game, _: f"{_per_second(60 * game.tally.lines, game):.1f}",
    "KPP": lambda game, _: f"{game.presses / max(1, game.tally.pieces):.2f}",
    "VS": lambda game, _: (
        f"{_per_second(100 * (game.tally.attack + game.tally.grey_lines), game):.1f}"
    ),
}


def figure(label: str, game: Game, mode: Mode) -> str:
    return str(_FIGURES[label](game, mode))


def finesse_figures(finesse: Finesse) -> tuple[tuple[str, str], ...]:
    judged, faults = finesse.judged, finesse.faults
    share = f"{100 * (judged - faults) // judged}%" if judged else "-"
    return ("Faults", str(faults)), ("Finesse", share)


def live_figures(game: Game, setup: Setup, finesse: Finesse | None) -> tuple[tuple[str, str], ...]:
    mode = setup.mode
    labels: Iterable[str] = ("Score", "Level", "Lines", "Left" if mode.frames else "Time")
    if mode.ranking is Ranking.TIME:
        rest = ("Pieces", "PPS", "KPP", "LPM") if setup.rules.modern else labels
        labels = dict.fromkeys(("To go", "Time", *rest))
    elif setup.rules.modern and mode is VERSUS:
        labels = ("Score", "Lines", "Attack", "APM", "VS", "PPS", "Time")
    elif finesse:
        labels = ("Score", "Lines", "Time", "PPS")
    elif setup.rules.modern:
        labels = (*labels, "PPS", "APM")
    figures = tuple((label, figure(label, game, mode)) for label in labels)
    return figures + (finesse_figures(finesse) if finesse else ())


def final_labels(setup: Setup) -> tuple[str, ...]:
    common = ("Score", "Time", "Lines", "Level")
    if not setup.rules.modern:
        return (*common, "Pieces", "PPS", "Quads")
    if setup.mode is VERSUS:
        return (*common, "Attack", "PPS", "APM", "VS")
    return (*common, "Pieces", "PPS", "KPP", "Quads", "T-spins", "Best combo")


def caption(setup: Setup) -> str:
    rules = "" if setup.rules.modern else f"{setup.rules.name} "
    return f"{rules}{setup.mode.name}: {setup.mode.goal}".capitalize()
