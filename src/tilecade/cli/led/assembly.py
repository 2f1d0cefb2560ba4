"""Opening the panels and the inputs that the options of `tilecade led` ask for."""

import os
import random
import sys
from contextlib import ExitStack, closing, suppress

from tilecade.blocks.arcade.cabinet import Cabinet
from tilecade.blocks.engine.chance import SEEDS
from tilecade.cli.errors import warn
from tilecade.cli.output.spool import spooled_errors
from tilecade.led.buttons import Buttons
from tilecade.led.loop import Play, Rig, Show, Signals, Still
from tilecade.led.options import Options
from tilecade.led.panels.wiring import Wired, simulated_order
from tilecade.led.pattern import pattern
from tilecade.led.players import Demo, Person
from tilecade.play.loop import FaceError
from tilecade.store.settings.file import Settings
from tilecade.terminal.led import TerminalPanel
from tilecade.window.led import LonePads, WindowPanel


def run(options: Options) -> None:
    with spooled_errors(), ExitStack() as stack:
        rig = Rig(sources=[stack.enter_context(Signals().caught())])
        show, hints = _prepare(options, rig, stack)
        # No line breaks within a hint.
        caption = "   ".join(hint.replace(" ", "\xa0") for hint in [*hints, "Esc quit"])
        if options.is_simulated:
            _add_simulator(options, caption, rig, stack)
        else:
            _add_real_panel(options, caption, rig, stack)
        rig.run(show)


def _prepare(options: Options, rig: Rig, stack: ExitStack) -> tuple[Show, list[str]]:
    if options.test:
        return Still(pattern(options.wiring, options.palette)), ["Test pattern"]
    layout = options.layout()
    cabinet = Cabinet(layout.rules, _new_seed)
    if options.demo:
        return Play(cabinet, layout, Demo(_new_seed)), ["Demo"]
    if options.pins:
        rig.buttons = stack.enter_context(closing(Buttons(options.pins)))
    settings = Settings.load()
    warn(*settings.problems, *settings.clashes)
    person = Person(layout.rules, settings, rig.buttons)
    return Play(cabinet, layout, person), person.hints()


def _add_simulator(options: Options, caption: str, rig: Rig, stack: ExitStack) -> None:
    size = options.wiring.plain().size
    wanted = (options.panel or "").lower()
    face: WindowPanel | TerminalPanel | None = None
    try:
        if wanted != "terminal":
            face = stack.enter_context(WindowPanel(size, caption))
    except FaceError as error:
        if wanted:
            raise FaceError(f"{error}; try --panel terminal") from error
    if face is None:
        try:
            face = stack.enter_context(TerminalPanel(size, caption))
        except FaceError as error:
            neither = "there is neither a display nor a terminal: name a real panel with --panel"
            raise FaceError(str(error) if wanted else neither) from error
        rig.sources.append(stack.enter_context(LonePads()))
    rig.sources.append(face)
    rig.panels.append(Wired(face, simulated_order(options.wiring), percent=options.percent))


def _add_real_panel(options: Options, caption: str, rig: Rig, stack: ExitStack) -> None:
    """A terminal, if there is one, gives keys and shows what the panel should."""
    terminal: TerminalPanel | None = None

    def report(trouble: str) -> None:
        if terminal:
            terminal.report(trouble)
        elif trouble:
            warn(trouble)

    rig.panels.append(stack.enter_context(options.real_panel(report)))
    rig.sources.append(stack.enter_context(LonePads()))
    size = options.wiring.size
    if _is_in_foreground():
        with suppress(FaceError):
            terminal = stack.enter_context(TerminalPanel(size, caption))
            rig.sources.append(terminal)
            rig.panels.append(Wired(terminal, list(range(size.area))))


def _is_in_foreground() -> bool:
    """A background job that took the terminal would be stopped."""
    if sys.platform != "win32":
        try:
            return os.tcgetpgrp(0) == os.getpgrp()
        except OSError:
            return False
    return True


def _new_seed() -> int:
    return random.randrange(SEEDS)
