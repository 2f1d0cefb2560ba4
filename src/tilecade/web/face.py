"""Showing views in the page, and turning its input into events."""

import json
from collections.abc import Iterator
from dataclasses import asdict, replace
from typing import Any

from tilecade.ui.events import (
    Dropped,
    Edited,
    Event,
    Fingers,
    Interrupted,
    Key,
    Point,
    Redraw,
    Trouble,
)
from tilecade.ui.views.screen import Page, View
from tilecade.web import menus
from tilecade.web.browser import Browser
from tilecade.web.drawing.canvas import take_draw_list
from tilecade.web.drawing.pictures import Pictures, Screen
from tilecade.web.keys import key_name
from tilecade.web.pads import PagePads


class PageFace:
    """A `play.loop.Face`. Each part of the page is touched only when it has changed."""

    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        self._pictures = Pictures()
        self._screen = Screen()
        self._pads = PagePads()
        self._events: list[Event] = []
        self._shown: dict[str, object] = {}  # by part

    def take(self, inputs: list[list[Any]]) -> None:
        """Each input is a list of its kind and its details, as `static/main.js` has them."""
        self._events += [event for each in inputs for event in self._translate(each)]

    def poll(self) -> list[Event]:
        troubles = self._pictures.scene.troubles
        events, self._events = [*self._events, *troubles], []
        troubles.clear()
        return events

    def draw(self, view: View) -> None:
        page = view.page
        behind = replace(view, page=page and _as_seen_from_behind(page))
        if self._is_new("game", (behind, self._screen)):
            layout = self._pictures.draw(behind, self._screen)
            if self._is_new("layout", layout):
                self._show("layout", asdict(layout))
        if page and self._is_new("pictures", (page.aside, page.rows, view.display)):
            self._pictures.draw_page(page)
        self._browser.paint(*take_draw_list())
        words = page and (replace(page, aside=None), type(page.aside), view.hints)
        if self._is_new("menu", words):
            self._show("menu", page and menus.describe(page, view.hints))
        buttons = view.buttons if self._screen.is_touched and not page else ()
        if self._is_new("buttons", buttons):
            self._show("buttons", [asdict(button) for button in buttons])
        for part, value in (
            ("notice", view.message),
            ("fullScreen", view.display.full_screen),
            ("copied", page.copied if page else ""),
        ):
            if self._is_new(part, value):
                self._show(part, value)

    def _is_new(self, part: str, value: object) -> bool:
        is_new = part not in self._shown or value != self._shown[part]
        self._shown[part] = value
        return is_new

    def _show(self, part: str, description: object) -> None:
        self._browser.show(part, json.dumps(description))

    def _translate(self, received: list[Any]) -> Iterator[Event]:
        match received:
            case ["key", code, down] if name := key_name(code):
                yield Key(name, down)
            case ["button", name, down]:
                yield Key(name, down)
            case ["pads", states]:
                yield from self._pads.translate(states)
            case ["file", path]:
                yield Dropped(path)
            case ["trouble", message]:
                yield Trouble(message)
            case ["point", row, clicked, step]:
                yield Point(row, clicked, step)
            case ["edited", text]:
                self._shown.pop("menu", None)  # the field must be put right if the text is refused
                yield from (Edited(text), Redraw())
            case ["click", x, y] if pick := self._pictures.pick(x, y):
                yield pick
            case ["screen", *facts]:
                self._screen = Screen(*facts)
                self._pictures.forget()
                self._shown.pop("game", None)
                yield from (Fingers(self._screen.is_touched), Redraw())
            case ["interrupted"]:
                yield Interrupted()


def _as_seen_from_behind(page: Page) -> Page:
    """Leave out what does not change the picture behind a page."""
    return replace(page, selected=None, help="")
