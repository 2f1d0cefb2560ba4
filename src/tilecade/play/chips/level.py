"""A level being played: its keys, its cards and its pause menu."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from tilecade.chips.engine import codes
from tilecade.chips.engine.codes import CLICK_REACH, SIZE
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.route import Start
from tilecade.chips.model.solution import Solution
from tilecade.chips.model.vocabulary import click
from tilecade.chips.runs.timeline import Timeline
from tilecade.play.app import App, Screen
from tilecade.play.chips.attempt import Attempt
from tilecade.play.chips.keymap import (
    LOOK_KEYS,
    MOVES,
    ROUTE_KEY,
    action_of,
    button,
    key_hints,
    spare_key_hints,
)
from tilecade.play.chips.legend import LegendScreen
from tilecade.play.chips.losses import words_for_loss
from tilecade.play.keys import NAV, PAUSE_BUTTON, PAUSE_KEYS, Nav
from tilecade.play.widgets.menu import Item, action, choice, cycled
from tilecade.play.widgets.pause import PauseMenu, interrupts
from tilecade.store.settings import options
from tilecade.text import plain
from tilecade.ui.events import Event, Key, Pick
from tilecade.ui.key_names import key_label
from tilecade.ui.views.chips import Card, Tone
from tilecade.ui.views.screen import KeyHint, View

if TYPE_CHECKING:
    from tilecade.play.chips.advice import Advice

_FRAMES_TO_CHEER = 40
_STEPPINGS = {"even": 0, "odd": 4}
_BUTTONS = (
    PAUSE_BUTTON,
    *(button(way, way) for way in MOVES),
    button("rewind", "a"),
    button("wait", "b"),
    button("map", "c"),
    button("hint"),
    button("legend"),
)
_ABOUT_TURNS = "In this level, time waits for you. A win is assisted."


def new_timeline(app: App, level: Level, ruleset: Ruleset) -> Timeline:
    """May raise UnplayableError."""
    seed = int.from_bytes(os.urandom(4)) >> 1
    return Timeline(level, ruleset, seed, _STEPPINGS[app.settings.get(options.STEPPING)])


def _retries(key: str, bound_to: str | None) -> bool:
    """Say whether a key starts a lost level again. There is nothing left to wait for then."""
    return NAV.get(key) is Nav.CHOOSE and bound_to in (None, "wait")


class LevelScreen(Screen):
    """A subclass says what a win leads to."""

    def __init__(self, app: App, timeline: Timeline, credit: Sequence[str] = ()) -> None:
        """A timeline that is under way was taken over from a replay, which counts as help."""
        super().__init__(app)
        self.attempt = Attempt(app, timeline, assisted=timeline.engine.tick > 0)
        self._credit = tuple(credit)
        self._before_restart: Attempt | None = None
        self._frames_since_win = 0
        self._advice: Advice | None = None
        self._turns_chosen = False  # for this level alone; the setting is for them all

    @property
    def turn_based(self) -> bool:
        return self._turns_chosen or self.app.settings.get(options.TURN_BASED)

    def won(self) -> None:
        """The exit has just been reached."""

    def celebrated(self) -> None:
        raise NotImplementedError

    def known_run(self) -> Solution | None:
        return None

    def route(self, timeline: Timeline) -> None:
        """Open the route room, with the moves so far."""
        raise NotImplementedError

    def pause_items(self) -> list[Item]:
        return [action("Leave the level", lambda: self.app.leave(self))]

    def handle(self, event: Event) -> None:
        if self.attempt.timeline.engine.outcome == codes.WON:
            return
        if isinstance(event, Key):
            self._key(event, action_of(self.app.settings, event.name))
        elif isinstance(event, Pick):
            self._pick(event)
        elif interrupts(event, self.app):
            self.attempt.let_go()
            if not (self.attempt.awaits_first_move or self.attempt.timeline.engine.outcome):
                self._pause()

    def tick(self) -> None:
        attempt = self.attempt
        attempt.turn_based = self.turn_based
        attempt.pass_frame()
        if self._advice and self._advice.follow():
            attempt.assisted |= bool(self._advice.route)
        else:
            self._drop_advice()
        outcome = attempt.timeline.engine.outcome
        self.app.speaker.music("chips")
        self.app.speaker.pause_music(outcome != codes.RUNNING)
        if outcome == codes.WON:
            self._frames_since_win += 1
            if self._frames_since_win == 1:
                self.won()
            elif self._frames_since_win == _FRAMES_TO_CHEER:
                self.celebrated()

    def view(self) -> View:
        attempt = self.attempt
        flags = (attempt.rewinding, self.turn_based, attempt.assisted)
        words = ("REWIND", "TURNS", "ASSISTED")
        tags = tuple(word for word, flag in zip(words, flags, strict=True) if flag)
        card = self.card() if self.app.screen is self else None
        level = attempt.scene.view(attempt.progress, tags, card)
        if self._advice:
            level = replace(level, overlay=self._advice.overlay())
        restart = button("undo_restart" if self._offers_undo() else "restart")
        return View(level, hints=self.hints(), buttons=(*_BUTTONS, restart))

    def _offers_undo(self) -> bool:
        return self._before_restart is not None and not self.attempt.timeline.engine.tick

    def card(self) -> Card | None:
        timeline = self.attempt.timeline
        engine, level = timeline.engine, timeline.level
        if engine.outcome in (codes.DIED, codes.TIMED_OUT):
            title, remark = words_for_loss(level, engine)
            if self.app.is_touched:
                return Card(title, (remark, "Rewind, or restart"), Tone.BAD)
            settings = self.app.settings
            retry = [key for key in ("enter", "space") if _retries(key, action_of(settings, key))]
            ways_on = [KeyHint(key_label(key), "retry") for key in retry[:1]]
            ways_on += key_hints(settings, "rewind")
            keys = ", ".join(f"{hint.key} to {hint.does}" for hint in ways_on)
            return Card(title, (remark, keys), Tone.BAD)
        if self._advice:
            return self._advice.card()
        if self.attempt.is_resumed:
            again = [f"{hint.key} to restart" for hint in key_hints(self.app.settings, "restart")]
            again = ["or restart"] if self.app.is_touched else again
            return Card("As you left it", (", ".join(["Move to go on", *again]),))
        if engine.tick or self.attempt.scene.whole_map:
            return None
        lines = [self.attempt.scene.hint(), *self._credit, self._about_turns(), "Move to start"]
        return Card(plain(level.title) or f"Level {level.number}", tuple(filter(None, lines)))

    def _about_turns(self) -> str:
        ways_out = "".join(f" {hint.key} for {hint.does}." for hint in self._way_out_of_turns())
        return f"Turn-based: a win is assisted.{ways_out}" if self.turn_based else ""

    def _way_out_of_turns(self) -> list[KeyHint]:
        keys = key_hints(self.app.settings, "turns") if self.turn_based else ()
        keys = () if self.app.is_touched else keys
        return [KeyHint(hint.key, "real time") for hint in keys]

    def hints(self) -> tuple[KeyHint, ...]:
        attempt = self.attempt
        actions = ["rewind", "restart", "map", "wait" if self.turn_based else "turns", "hint"]
        # With things that are new to the player, it comes early enough for a narrow footer.
        actions.insert(2 if attempt.timeline.level.definitions else len(actions), "legend")
        if self._offers_undo():
            actions[:2] = ["undo_restart"]
        look_keys = LOOK_KEYS if attempt.scene.whole_map else ()
        look = spare_key_hints(self.app.settings, look_keys, "look")
        first = (KeyHint("Esc", "pause"), *self._way_out_of_turns())  # a narrow footer keeps these
        route = spare_key_hints(self.app.settings, [ROUTE_KEY], "route")
        return (*first, *look, *key_hints(self.app.settings, *actions), *route)

    def cover(self) -> None:
        self.attempt.let_go()
        self.app.speaker.pause_music(True)

    def close(self) -> None:
        self._drop_advice()
        self.app.speaker.music(None)

    def restart(self) -> None:
        old = self.attempt.timeline
        if old.engine.tick and old.engine.outcome != codes.WON:
            self._before_restart = self.attempt
        self._use(Attempt(self.app, new_timeline(self.app, old.level, old.ruleset)))

    def _undo_restart(self) -> None:
        """Swap with the earlier attempt, so that this can be undone too."""
        if earlier := self._before_restart:
            self._before_restart = self.attempt if self.attempt.timeline.engine.tick else None
            earlier.awaits_first_move = True
            self._use(earlier)

    def _use(self, attempt: Attempt) -> None:
        attempt.scene.whole_map = self.attempt.scene.whole_map
        self.attempt.let_go()
        self._drop_advice()
        self.attempt = attempt
        self._frames_since_win = 0

    def _key(self, key: Key, bound_to: str | None) -> None:
        attempt = self.attempt
        if not key.down:
            attempt.move_input.release(key)
            attempt.rewinding &= bound_to != "rewind"
        elif bound_to in MOVES:
            attempt.move_input.press(key, int(MOVES[bound_to]))
            attempt.scene.look = 0
        elif bound_to is None and key.name in PAUSE_KEYS:
            self._pause()
        elif attempt.timeline.engine.outcome and _retries(key.name, bound_to):
            self.restart()
        elif bound_to is None and key.name in LOOK_KEYS:
            attempt.scene.look_further(LOOK_KEYS[key.name])
        elif bound_to is None and key.name == ROUTE_KEY:
            self._enter_route_room()
        elif bound_to and (command := self.commands().get(bound_to)):
            command()

    def commands(self) -> dict[str, Callable[[], None]]:
        return {
            "rewind": self.attempt.start_rewinding,
            "wait": self.attempt.wait,
            "restart": self.restart,
            "undo_restart": self._undo_restart,
            "map": self._toggle_map,
            "turns": self._toggle_turns,
            "hint": self._drop_advice if self._advice else self._ask_solver,
            "legend": self._show_legend,
        }

    def _enter_route_room(self) -> None:
        """What is tried there helps with the try here, unless that has not begun."""
        self.attempt.awaits_first_move = True
        self.attempt.assisted |= self.attempt.timeline.engine.tick > 0
        self.route(self.attempt.timeline)

    def _show_legend(self) -> None:
        self.app.push(LegendScreen(self.app, self.attempt.scene.view(self.attempt.progress, ())))

    def _ask_solver(self) -> None:
        """Time stands still meanwhile, as it does after a rewind."""
        from tilecade.play.chips.advice import Advice  # with the solver, 15 ms of a start

        timeline, known = self.attempt.timeline, self.known_run()
        if known and not timeline.engine.tick:  # so that the monsters do as they did then
            self._use(Attempt(self.app, Timeline(timeline.level, *Start.of(known))))
        if not timeline.engine.outcome:
            self.attempt.let_go()
            self.attempt.awaits_first_move = True
            self._advice = Advice(self.attempt.timeline, self.app.platform.long_work, known)

    def _drop_advice(self) -> None:
        if self._advice:
            self._advice.cancel()
        self._advice = None

    def _pick(self, pick: Pick) -> None:
        timeline = self.attempt.timeline
        y, x = divmod(timeline.engine.player_cell(), SIZE)
        if timeline.ruleset is Ruleset.MS and max(abs(pick.x - x), abs(pick.y - y)) <= CLICK_REACH:
            self.attempt.click(click(pick.x - x, pick.y - y))

    def _toggle_map(self) -> None:
        self.attempt.scene.whole_map ^= True

    def _toggle_turns(self) -> None:
        """Turning it on lasts for this level. Turning it off also clears the saved setting."""
        self._turns_chosen = not self.turn_based
        if self.app.settings.get(options.TURN_BASED):
            self.app.settings.set(options.TURN_BASED, False)
            self.app.save_settings()
            self.app.notify("Turn-based play is now off in the settings too.")

    def _next_stepping(self, direction: int) -> None:
        current = self.app.settings.get(options.STEPPING)
        self.app.settings.set(options.STEPPING, cycled(list(_STEPPINGS), current, direction))
        self.app.save_settings()
        if not self.attempt.timeline.engine.tick:
            self.restart()

    def _pause(self) -> None:
        route_room = action(
            "Route room", self._enter_route_room, "Chase the best time, move by move."
        )

        def items() -> list[Item]:
            stepping = self.app.settings.get(options.STEPPING)
            turns = options.TURN_BASED.show(self.turn_based)
            return [
                action("Legend", self._show_legend, "What the things in this level are."),
                choice("Turn-based", turns, lambda _: self._toggle_turns(), _ABOUT_TURNS),
                choice("Stepping", stepping, self._next_stepping, options.STEPPING.help),
                *([] if self.app.is_touched else [route_room]),
                *self.pause_items(),
            ]

        self.app.push(PauseMenu(self, self.restart, items))
