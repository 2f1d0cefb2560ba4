"""What the things in a level are. The game stands still meanwhile."""

from dataclasses import replace

from tilecade.chips.definitions.art.appearance import SWIMMERS, appearance_of
from tilecade.chips.definitions.catalogue import Definitions, classic_things, codes_of
from tilecade.chips.definitions.thing import Sort, Thing
from tilecade.chips.engine import codes
from tilecade.play.app import App, Screen
from tilecade.play.chips.keymap import action_of
from tilecade.play.keys import ARROW_BUTTONS, BACK_BUTTON, NAV, PAUSE_KEYS, Nav, Repeater
from tilecade.text import plain
from tilecade.ui.events import Event, Key
from tilecade.ui.views.chips import Legend, LegendEntry, LevelView
from tilecade.ui.views.screen import KeyHint, View

_STEPS = {Nav.UP: -1, Nav.DOWN: 1, Nav.LEFT: -5, Nav.RIGHT: 5}
_BUTTONS = (BACK_BUTTON, *ARROW_BUTTONS)
_ORDER = (Sort.CREATURE, Sort.ITEM, Sort.TILE)
_SELF_EVIDENT = ("floor", "wall", "player")


def legend_of(level: LevelView) -> Legend:
    """List what can be seen on the map or is held, the pack's own things first."""
    view, definitions = level.map, level.map.definitions
    appearance = appearance_of(definitions)
    covered = {round(sprite.y) * codes.SIZE + round(sprite.x) for sprite in view.sprites}
    seen = {tile for cell, tile in enumerate(view.top) if cell not in covered}
    seen.update(sprite.tile for sprite in view.sprites)
    counts = dict(enumerate(level.status.items[: codes.PLAYER - codes.BLUE_KEY], codes.BLUE_KEY))
    held = {code: count for code, count in (*counts.items(), *level.status.own_items) if count}
    known = (code for code in seen.union(held).difference(SWIMMERS) if definitions.is_defined(code))
    names = {definitions[code].name for code in known}
    own = {thing.name for thing in definitions.own}

    def place(thing: Thing) -> tuple[bool, bool, int]:
        return thing.name not in own, thing.name in _SELF_EVIDENT, _ORDER.index(thing.sort)

    def entry(thing: Thing) -> LegendEntry:
        name = appearance.name_in_play(thing)
        name += f" (you have {held[thing.code]})" if thing.code in held else ""
        faces_us = codes_of(thing)[codes.SOUTH % len(codes_of(thing))]
        about = _about(thing, definitions)
        return LegendEntry(faces_us, plain(name[0].upper() + name[1:]), plain(about))

    things = [thing for name, thing in definitions.things.items() if name in names]
    return Legend(tuple(map(entry, sorted(things, key=place))))


def _about(thing: Thing, definitions: Definitions) -> str:
    """The classic player's description is for a designer."""
    about = definitions.about(thing.code)
    return "You." if about == classic_things()["player"].about else about


class LegendScreen(Screen):
    def __init__(self, app: App, level: LevelView) -> None:
        super().__init__(app)
        self._level = replace(level, whole_map=False, card=None)
        self._legend = legend_of(level)
        self._repeater = Repeater()

    def handle(self, event: Event) -> None:
        if not isinstance(event, Key):
            self._repeater.release()
        elif not event.down:
            self._repeater.release(event.name)
        elif NAV.get(event.name) in _STEPS:
            self._repeater.press(event.name)
            self._step(event.name)
        elif (
            event.name in (*NAV, *PAUSE_KEYS)
            or action_of(self.app.settings, event.name) == "legend"
        ):
            self.app.leave(self)

    def tick(self) -> None:
        if key := self._repeater.tick():
            self._step(key)

    def _step(self, key: str) -> None:
        legend = self._legend
        selected = max(0, min(legend.selected + _STEPS[NAV[key]], len(legend.entries) - 1))
        self._legend = replace(legend, selected=selected)

    def view(self) -> View:
        hints = (KeyHint("Esc", "back"), KeyHint("Up/Down", "more"))
        return View(replace(self._level, legend=self._legend), hints=hints, buttons=_BUTTONS)
