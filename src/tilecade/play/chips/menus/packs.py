"""The pack browser."""

from dataclasses import replace
from functools import partial

from tilecade.chips.errors import FormatError
from tilecade.chips.model.level import Ruleset
from tilecade.play.app import App
from tilecade.play.chips.menus.importing import TileWorldOffer, is_offer_due
from tilecade.play.chips.menus.levels import LevelsMenu
from tilecade.play.chips.menus.story import tell
from tilecade.play.chips.playthrough import Playthrough
from tilecade.play.widgets.menu import Item, Menu, action, heading, record, text
from tilecade.play.widgets.task import Task
from tilecade.play.widgets.text_entry import TextEntry, typed_path
from tilecade.store.files import StoreError
from tilecade.store.packs import library, tile_world
from tilecade.store.packs.library import Addition, PackEntry
from tilecade.text import plain, shortened
from tilecade.ui.animation import preview
from tilecade.ui.events import Dropped
from tilecade.ui.views.screen import Page

_NAME_COLUMNS = 22
_WHERE_TO_FIND = (
    "The community publishes packs at sets.bitbusters.club; its wiki is wiki.bitbusters.club."
)


class PacksMenu(Menu):
    title = "Chips"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._list_packs()
        self._has_tile_world = bool(tile_world.solution_files())
        self._owes_offer = is_offer_due(app)

    def items(self) -> list[Item]:
        return [
            heading("Pack", "Levels", *(ruleset.label for ruleset in Ruleset)),
            *map(self._item, self._entries),
            text(),
            action("Add a pack", self._ask_source, _WHERE_TO_FIND),
            *[action("Tile World's solutions", self._offer, "Import them all.")]
            * self._has_tile_world,
        ]

    def page(self) -> Page:
        page = super().page()
        entries = self._entries[(page.selected or 1) - 1 :]
        playthrough = self._playthroughs.get(entries[0] if entries else self._entries[0])
        if not isinstance(playthrough, Playthrough):
            return page
        return replace(page, aside=preview(playthrough.pack.levels[playthrough.next_to_play()]))

    def tick(self) -> None:
        """Open a pack a frame, so that a large collection does not hold up the list."""
        super().tick()
        if self._owes_offer:
            self._offer()
        if waiting := [entry for entry in self._entries if entry not in self._playthroughs]:
            self._open(waiting[0])

    def takes_file(self, dropped: Dropped) -> bool:
        self.add(dropped.path)
        return True

    def uncover(self) -> None:
        self._list_packs()

    def add(self, source: str) -> None:
        def added(addition: Addition) -> None:
            lines = [*addition.lines, *(f"Left out {line}." for line in addition.left_out)]
            lines += addition.faults
            if len(lines) == 1:
                self.app.notify(lines[0])
            else:
                tell(self.app, "Add a pack", [[plain(line) for line in lines]])

        if source:
            source = source if "://" in source else str(typed_path(source))
            work = partial(library.add_all, [source], self.app.platform.download)
            job = self.app.platform.long_work.run(work)
            self.app.push(Task(self.app, "Adding", job, added, (FormatError, StoreError)))

    def _offer(self) -> None:
        was_asked, self._owes_offer = not self._owes_offer, False
        offer = TileWorldOffer(self.app, self._list_packs)
        if was_asked or any(each.pack for each in offer.saved):
            self.app.push(offer)

    def _list_packs(self) -> None:
        self._entries = library.known_packs()
        self._playthroughs: dict[PackEntry, Playthrough | str] = {}  # or why it does not open
        self._open(self._entries[0])

    def _open(self, entry: PackEntry) -> Playthrough | str:
        if entry not in self._playthroughs:
            try:
                self._playthroughs[entry] = Playthrough.resumed(self.app, entry.open())
            except FormatError as error:
                self._playthroughs[entry] = str(error)
        return self._playthroughs[entry]

    def _item(self, entry: PackEntry) -> Item:
        name, playthrough = shortened(entry.name, _NAME_COLUMNS), self._playthroughs.get(entry, "")
        if isinstance(playthrough, str):
            return record((name, "", "", ""), partial(self._choose_pack, entry), playthrough)
        counts = (len(playthrough.pack.levels), *map(playthrough.wins, Ruleset))
        help = shortened(playthrough.pack.story.description, 90) or f"{entry.origin.capitalize()}."
        return record((name, *map(str, counts)), partial(self._choose_pack, entry), help)

    def _choose_pack(self, entry: PackEntry) -> None:
        playthrough = self._open(entry)
        if isinstance(playthrough, str):
            self.app.notify(playthrough)
        else:
            self.app.push(LevelsMenu(playthrough))

    def _ask_source(self) -> None:
        if desk := self.app.platform.file_desk:
            desk.ask_for(".dat,.ccl,.toml,.zip")
            return
        kinds = "a file, a folder or a URL" if self.app.platform.download else "a file or a zip"
        prompt = f"Type {kinds}, or drop a file on the window. {_WHERE_TO_FIND}"
        self.app.push(TextEntry(self.app, "Add a pack", prompt, "From", self.add))
