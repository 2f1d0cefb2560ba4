"""Taking up a text pack's definitions whenever its file is saved by another program."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from tilecade.chips.definitions.borrowing import ClashError
from tilecade.chips.editing import Document
from tilecade.chips.editing.recoding import Recoding
from tilecade.chips.errors import FormatError
from tilecade.chips.formats.files import MOST_PACK_BYTES
from tilecade.chips.formats.text import decode_text
from tilecade.chips.model.level import Ruleset
from tilecade.chips.model.pack import Pack
from tilecade.store.editing.drafts import Draft
from tilecade.store.editing.pack_files import digest_of, is_text
from tilecade.textfiles.limits import read_limited


class Reloader:
    def __init__(self, document: Document, draft: Draft, say: Callable[[str], None]) -> None:
        """A change to the definitions alone is added to what the draft has `seen`."""
        self.mistake = ""
        self._document = document
        self._draft = draft
        self._say = say
        self._stamp: object = None
        self._data = self._read() or b""
        # The file as the editor's levels came from it, and as its definitions did.
        self._levels_from = self._definitions_from = self._data
        if draft.path and self._data and digest_of(draft.path, self._data) not in draft.seen:
            self._levels_from = self._definitions_from = b""  # recovered work is older than it
            self._take(draft.path, self._data)

    def look(self) -> None:
        if self._draft.path and (data := self._read()) and data != self._data:
            self._data = data
            self._take(self._draft.path, data)

    def _read(self) -> bytes | None:
        """A file that is missing or empty is probably being written, and is read next time."""
        if (path := self._draft.path) and is_text(path):
            with suppress(OSError, FormatError):
                status = path.stat()
                stamp = status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
                if stamp != self._stamp and path.is_file():
                    self._stamp = stamp
                    return read_limited(path, MOST_PACK_BYTES)
        return None

    def _take(self, path: Path, data: bytes) -> None:
        document, had_mistake = self._document, bool(self.mistake)
        try:
            after = decode_text(data)
            before = _decoded(self._definitions_from) or Pack(levels=())
            if is_changed := after.definitions.text != before.definitions.text:
                document.redefine(Recoding(before, after))
        except FormatError as error:
            self.mistake = f"in the file, {error}"
        except (ClashError, LookupError) as error:
            self.mistake = f"the file's definitions do not fit the maps: {error}"
        else:
            self.mistake, self._definitions_from = "", data
            if is_changed or had_mistake:
                self._say_what_is_in_use(after)
            if (ours := _decoded(self._levels_from)) and _differ_only_in_definitions(ours, after):
                self._levels_from = data
                self._draft.seen |= {digest_of(path, data)}
            elif ours and is_changed:
                self._say("The levels in the file have changed too. Open it again to see them.")

    def _say_what_is_in_use(self, file: Pack) -> None:
        own = self._document.definitions.own
        kept = ", ".join(thing.name for thing in own if thing.name not in file.definitions.things)
        rest = f" Not in the file, but kept for the next save: {kept}." if kept else ""
        self._say(f"The definitions are reloaded.{rest}")


def _decoded(data: bytes) -> Pack | None:
    with suppress(FormatError):
        return decode_text(data)
    return None


def _differ_only_in_definitions(before: Pack, after: Pack) -> bool:
    """A pack's first definition also makes it Lynx, and takes its MS runs away."""
    try:
        before = replace(before, levels=tuple(Recoding(before, after).levels(before.levels)))
    except (ClashError, LookupError):
        return False
    if after.definitions:
        runs = tuple(run for run in before.solutions if run.ruleset is Ruleset.LYNX)
        before = replace(before, ruleset=Ruleset.LYNX, solutions=runs)
    counting = [[level.counts_chips for level in pack.levels] for pack in (before, after)]
    return before == after and counting[0] == counting[1]
