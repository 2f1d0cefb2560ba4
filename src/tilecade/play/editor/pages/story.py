"""The pages about a whole pack: its details and credits, and a level's part of its story."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from tilecade.chips.editing import Document
from tilecade.chips.model.pack import Page
from tilecade.play.app import Screen
from tilecade.play.editor.pages.dialogs import Dialog
from tilecade.play.editor.pages.text_box import TextBox
from tilecade.play.widgets.menu import Item, action, choice, cycled, heading, text
from tilecade.text import plain, shortened

_VALUE_COLUMNS = 34
_PARAGRAPH_COLUMNS = 60
_CREDITS = {
    "description": "A sentence about the pack, for the list of packs.",
    "author": "Who made it. A level can name its own.",
    "copyright": "Shown with the credits.",
}
_PARTS = {"prologue": "Before the level", "epilogue": "After a win"}


class PackDetails(Dialog):
    title = "The pack"

    def __init__(self, over: Screen, document: Document) -> None:
        super().__init__(over)
        self._document = document

    def items(self) -> list[Item]:
        document, pack = self._document, self._document.pack
        name = partial(self._ask, "Name", "A DAT goes by its file's name.", pack.name, self._rename)
        return [
            action("Name", name, detail=_brief(pack.name)),
            *map(self._credit, _CREDITS),
            choice(
                "Rules",
                pack.ruleset.label,
                lambda way: document.set_ruleset(cycled(document.rulesets, pack.ruleset, way)),
                "Those that it is played under, unless the player chooses.",
            ),
            choice(
                "Passwords",
                "on" if pack.use_passwords else "off",
                lambda _: document.set_details(use_passwords=not pack.use_passwords),
                "Without them, every level is open from the start.",
            ),
            choice(
                "Last level",
                str(pack.last_level or "the last"),
                self._next_last_level,
                "The game ends there. Later levels are a bonus.",
            ),
            text(),
            action("Done", self.back),
        ]

    def _credit(self, name: str) -> Item:
        def done(typed: str) -> None:
            fields: dict[str, Any] = {name: typed.strip()}
            self._document.set_credits(**fields)

        label, old = name.capitalize(), getattr(self._document.pack.story, name)
        ask = partial(self._ask, label, _CREDITS[name], old, done)
        return action(label, ask, _CREDITS[name], _brief(old))

    def _ask(self, title: str, prompt: str, old: str, done: Callable[[str], None]) -> None:
        self.app.push(TextBox(self, title, prompt, old, done, selected=False))

    def _rename(self, typed: str) -> None:
        self._document.set_details(name=typed.strip())

    def _next_last_level(self, direction: int) -> None:
        numbers = [0, *(level.number for level in self._document.levels)]
        last = self._document.pack.last_level
        chosen = cycled(numbers, last if last and last in numbers else 0, direction)
        self._document.set_details(last_level=chosen)


class StoryPages(Dialog):
    title = "Story"

    def __init__(self, over: Screen, document: Document) -> None:
        super().__init__(over)
        self._document = document

    def items(self) -> list[Item]:
        items = []
        for part, title in _PARTS.items():
            pages = self._pages(part)
            items += [heading(title)] * (not pages)
            for page, paragraphs in enumerate(pages):
                items.append(heading(f"{title}, page {page + 1}"))
                for at, words in enumerate(paragraphs):
                    label = shortened(plain(words), _PARAGRAPH_COLUMNS)
                    items.append(action(label, partial(self._ask, part, page, at, words)))
                items.append(action("+ paragraph", partial(self._ask, part, page, len(paragraphs))))
            items.append(action("+ page", partial(self._ask, part, len(pages), 0)))
        return [*items, text(), action("Done", self.back)]

    def _pages(self, part: str) -> list[Page]:
        return list(getattr(self._document.chapter(), part))

    def _ask(self, part: str, page: int, at: int, old: str = "") -> None:
        def done(typed: str) -> None:
            pages = [*self._pages(part), ()]
            words = (typed.strip(),) if typed.strip() else ()
            pages[page] = (*pages[page][:at], *words, *pages[page][at + 1 :])
            fields: dict[str, Any] = {part: tuple(filter(None, pages))}
            self._document.set_chapter(replace(self._document.chapter(), **fields))

        prompt = "Leave it empty to take the paragraph out."
        self.app.push(TextBox(self, _PARTS[part], prompt, old, done, selected=False))


def _brief(words: str) -> str:
    return shortened(plain(words), _VALUE_COLUMNS) or "none"
