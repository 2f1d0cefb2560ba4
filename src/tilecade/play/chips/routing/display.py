"""What the route room shows: the exact clock, the moves, and marks on the map."""

from dataclasses import dataclass, replace

from tilecade.chips.engine.codes import TICKS_A_SECOND
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.route import STEPPINGS
from tilecade.chips.routes.notation import write_turns
from tilecade.chips.routes.turns import UNIT_TICKS
from tilecade.chips.runs.movers import monster_list, slip_list
from tilecade.play.chips.routing.bench import Bench
from tilecade.text import counted
from tilecade.ui.views.chips import LevelView, Sheet
from tilecade.ui.views.map import Overlay, spots

_LONGEST_TRAIL = 40  # in cells


@dataclass
class Layers:
    numbers: bool = True
    wires: bool = True
    path: bool = True


def difference(ruleset: Ruleset, ticks: int, other: int) -> str:
    """Return by how many seconds `ticks` leaves more on the clock than the `other`."""
    unit = UNIT_TICKS[ruleset]
    gained = (other // unit - ticks // unit) * unit / TICKS_A_SECOND
    return f"{gained:+.{1 if ruleset is Ruleset.MS else 2}f}"


class Display:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.layers = Layers()
        self.reference: tuple[str, int] | None = None  # a name, and the ticks of its win
        self._written_for: object = None
        self._written = ("", "")

    def view(self, asks: str) -> LevelView:
        bench, draft = self._bench, self._bench.draft
        tags = ("ROUTE", *["INSERT"] * bench.keeps_rest)
        is_ms = draft.start.ruleset is Ruleset.MS
        level = bench.scene.view(None if is_ms else 1, tags)
        status = replace(level.status, clock=bench.time_at(draft.clock), hurry=False)
        sheet = Sheet(asks or self._verdict(), *self._moves(), self._facts())
        return replace(level, status=status, card=None, sheet=sheet, overlay=self._overlay())

    def _moves(self) -> tuple[str, str]:
        draft = self._bench.draft
        if (subject := (self._bench.revision, draft.position)) != self._written_for:
            done, ahead = draft.turns[: draft.position], draft.turns[draft.position :]
            ruleset = draft.start.ruleset
            self._written = write_turns(done, ruleset), write_turns(ahead, ruleset)
            self._written_for = subject
        return self._written

    def _verdict(self) -> str:
        bench, end = self._bench, self._bench.outlook
        if not end.turns:
            return "Time moves only on a key."
        if not bench.is_settled:
            return "Playing it through..."
        time = bench.time_at(end.clock, end)
        if not end.has_ended:
            return f"Unfinished at {time}"
        if not end.is_won:
            return f"{'Dies' if end.timeline.engine.cause else 'Out of time'} at {time}"
        if not self.reference:
            return f"Wins with {time}"
        name, ticks = self.reference
        return f"Wins with {time}, {difference(end.start.ruleset, end.clock, ticks)} on {name}"

    def _facts(self) -> str:
        bench, draft = self._bench, self._bench.draft
        if bench.mark is not None:
            return f"Marked: {counted(bench.stretch.stop - bench.stretch.start, 'turn')}"
        return f"Tick {draft.tick}, {STEPPINGS[draft.start.step]}, seed {draft.start.seed}"

    def _overlay(self) -> Overlay:
        draft, layers = self._bench.draft, self.layers
        engine, level = draft.timeline.engine, draft.level
        return Overlay(
            trail=spots(draft.trail[-_LONGEST_TRAIL:]) if layers.path else (),
            trap_wires=level.trap_wires if layers.wires else (),
            clone_wires=level.clone_wires if layers.wires else (),
            monsters=spots(each.cell for each in monster_list(engine) if layers.numbers),
            sliders=spots(each.cell for each in slip_list(engine) if layers.numbers),
        )
