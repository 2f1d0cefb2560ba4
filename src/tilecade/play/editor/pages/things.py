"""The pack's own things: how to define one, and copying some from another pack."""

from collections.abc import Callable
from functools import partial

from tilecade.chips.definitions.borrowing import ClashError
from tilecade.chips.definitions.catalogue import Definitions, read_definitions, usual_code
from tilecade.chips.definitions.thing import Thing
from tilecade.chips.editing import Document
from tilecade.chips.model.pack import Pack
from tilecade.play.app import App, Screen
from tilecade.play.editor.files.open_pack import OpenPack
from tilecade.play.editor.pages.dialogs import Dialog
from tilecade.play.widgets.menu import Item, action, heading, marked, record, text
from tilecade.store.editing.pack_files import is_text
from tilecade.text import plain, shortened

_ABOUT_COLUMNS = 40
_EXAMPLE = """\
# Change these keys, or add [tile.NAME], [item.NAME] and [creature.NAME] tables.
[creature.coward]
about = "Runs away from the player."
like = "teeth"
moves = ["flee"]
"""


def _row(thing: Thing, pack: Definitions, choose: Callable[[], object], help: str) -> Item:
    sort = thing.kind if thing.is_creature else thing.sort
    about = shortened(pack.about(thing.code), _ABOUT_COLUMNS)
    return record((thing.name, sort.value, about), choose, help)


def _copy(app: App, document: Document, source: Definitions, name: str) -> bool:
    try:
        notes = document.copy_things(source, [name])
    except ClashError as error:
        app.notify(f"It cannot be copied: {error}.")
        return False
    for note in notes or [f"This pack has {name} already."]:
        app.notify(note)
    return True


class ThingList(Dialog):
    title = "Own things"

    def __init__(self, over: Screen, file: OpenPack, take_up: Callable[[int], None]) -> None:
        super().__init__(over)
        self._file = file
        self._take_up = take_up

    def items(self) -> list[Item]:
        path, mistake = self._file.path, self._file.mistake
        if path and is_text(path):
            first = f"Open {plain(str(path.absolute()))} in a text editor"
        else:
            first = "Save the pack as text, open that file in a text editor"
        how = (
            f"{first}, and add a [tile.NAME], [item.NAME] or [creature.NAME] table. The palette"
            " follows each time you save it. Every key is in docs/own-tiles.md."
        )
        things, help = self._file.document.definitions, "Paint with it."
        rows = [
            _row(thing, things, self.leaving(partial(self._take_up, usual_code(thing))), help)
            for thing in things.own
        ]
        fetch = partial(self._file.browse, self._copy_from)
        return [
            text(how),
            *([text(), text(f"Not reloaded: {plain(mistake)}", marked=True)] if mistake else []),
            text(),
            action("Start with an example", self._add_example, "Saves a monster to change."),
            action("Copy from another pack", fetch, "The workshop has plenty."),
            *([heading("Name", "Sort", "About"), *rows] if rows else []),
        ]

    def _add_example(self) -> None:
        if _copy(self.app, self._file.document, read_definitions(_EXAMPLE), "coward"):
            self._file.save()

    def _copy_from(self, pack: Pack) -> None:
        if pack.definitions:
            self.app.push(_CopyList(self, pack, self._file.document))
        else:
            self.app.notify(f"{pack.name} has no things of its own.")


class _CopyList(Dialog):
    def __init__(self, over: Screen, source: Pack, target: Document) -> None:
        super().__init__(over)
        self.title = plain(source.name)
        self._source = source.definitions
        self._target = target

    def items(self) -> list[Item]:
        help = "Enter copies it into your pack, with all that it needs."
        ours = {thing.name for thing in self._target.definitions.own}
        copy = partial(_copy, self.app, self._target, self._source)
        rows = [
            marked(_row(thing, self._source, partial(copy, thing.name), help), thing.name in ours)
            for thing in self._source.own
        ]
        return [heading("Name", "Sort", "About"), *rows]
