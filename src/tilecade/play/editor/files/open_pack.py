"""The pack's file: opening, saving, asking before work is dropped, and recovering it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from tilecade.chips.editing import Document
from tilecade.chips.errors import FormatError
from tilecade.chips.model.pack import Pack
from tilecade.play.app import Screen
from tilecade.play.editor.files.browser import OpenBrowser, SaveBrowser
from tilecade.play.editor.files.reloading import Reloader
from tilecade.play.editor.pages.dialogs import Answers, Question
from tilecade.store.editing.drafts import AbandonedDraft, Draft, abandoned_drafts
from tilecade.store.editing.pack_files import (
    changed_since,
    digests_of,
    holds_levels_of,
    is_text,
    levels_file,
    load_for_editing,
    save_pack,
)
from tilecade.store.files import StoreError, saving
from tilecade.store.packs.library import FROM_TILE_WORLD, known_packs, packs_dir
from tilecade.text import plain, storable

_FRAMES_BEFORE_A_DRAFT = 30
_FRAMES_BETWEEN_LOOKS = 10
_LAST_FOLDER = "editor.folder"


def for_editing(pack: Pack) -> Pack:
    """Return a pack that is being played as its own file has it, or as a copy with no path.

    May raise FormatError.
    """
    borrowed = {entry.path for entry in known_packs() if entry.origin == FROM_TILE_WORLD}
    if pack.path is None or pack.path in borrowed:
        return replace(pack, path=None)
    return load_for_editing(pack.path)


class OpenPack:
    def __init__(self, editor: Screen, pack: Pack | None, opened: Callable[[], None]) -> None:
        """`opened` is called whenever `document` is replaced."""
        self._editor = editor
        self._app = editor.app
        self._opened = opened
        self._question: Question | None = None
        self._frames = 0
        self._take(pack)

    @property
    def path(self) -> Path | None:
        return self._draft.path

    @property
    def mistake(self) -> str:
        """Why the definitions in the file are not those in use, if so."""
        return self._reloader.mistake

    @property
    def name(self) -> str:
        path = self._draft.path
        return plain(path.name if path else f"Copy of {self._stem}" if self._stem else "New pack")

    def tick(self) -> None:
        self._frames += 1
        if self._frames % _FRAMES_BETWEEN_LOOKS == 0:
            self._reloader.look()
        self._frames_since_draft += self._draft_revision != self.document.revision
        if self._frames_since_draft >= _FRAMES_BEFORE_A_DRAFT:
            self.keep_draft()

    def keep_draft(self) -> None:
        self._draft_revision, self._frames_since_draft = self.document.revision, 0
        if self._abandoned or not self.document.modified:
            self._draft.discard()
            return
        try:
            self._draft.keep(self.document.pack)
        except StoreError as error:
            self._app.report(f"Unsaved work would not outlive a crash: {error}")

    def new(self) -> None:
        self.confirm_unsaved(partial(self._switch, None))

    def open(self) -> None:
        self.browse(self.open_pack)

    def browse(self, done: Callable[[Pack], object]) -> None:
        self._app.push(OpenBrowser(self._editor, self._folder(), done))

    def open_pack(self, pack: Pack) -> None:
        def switch() -> None:
            try:
                self._switch(for_editing(pack))  # read afresh, as it may just have been saved
            except FormatError as error:
                self._app.notify(str(error))

        self.confirm_unsaved(switch)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        path = self._draft.path
        if path and self.document.definitions and not is_text(path):
            name = self.document.definitions.first_name
            self._app.notify(f"A DAT cannot hold {name!r}, so save the pack as text.")
            self.save_as(then)
        elif path:
            self._write(then, path, replacing=False)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        stem = f"{Path(self._stem).name}-copy" if self._stem else "levels"
        suggestion = self._draft.path or self._folder() / f"{stem}.dat"
        if self.document.definitions:
            suggestion = suggestion.with_suffix(".toml")
        self._ask_where(then, suggestion)

    def confirm_unsaved(self, then: Callable[[], object]) -> None:
        """Call `then` at once if nothing would be lost, and otherwise ask whether to save."""

        def discard() -> None:
            self._abandoned = True
            then()
            self._abandoned = False

        if not self.document.modified:
            then()
            return
        self.keep_draft()
        if self._question:
            self._app.leave(self._question)
        answers: Answers = {"Save": partial(self.save, then), "Discard the changes": discard}
        words = f"{self.name} has changes that are not saved."
        self._question = Question(self._editor, "Save first?", words, answers)
        self._app.push(self._question)

    def offer_recovery(self) -> None:
        for draft in reversed(abandoned_drafts()):
            name = plain(draft.path.name) if draft.path else "a new pack"
            words = f"Work on {name} was left unsaved on {draft.time:%d %B at %H:%M}."
            answers: Answers = {
                "Recover it": partial(self.confirm_unsaved, partial(self._recover, draft)),
                "Discard it": draft.discard,
            }
            self._app.push(Question(self._editor, "Recover?", words, answers))

    def _recover(self, draft: AbandonedDraft) -> None:
        try:
            self._switch(draft.pack())
            self._draft.seen = draft.seen
            self.document.mark_saved(False)
            self._follow_file()
            self._draft.keep(self.document.pack)
        except StoreError as error:
            self._app.report(str(error))
        else:
            draft.discard()

    def _ask_where(self, then: Callable[[], object], suggestion: Path) -> None:
        self._app.push(SaveBrowser(self._editor, suggestion, partial(self._write, then)))

    def _ask_about(self, changed: list[Path], then: Callable[[], object], path: Path) -> None:
        names = ", ".join(plain(file.name) for file in changed)
        words = f"{names} may hold work that was done outside this editor. Either way, it is kept."
        elsewhere = path.with_stem(f"{path.stem}-copy")
        answers: Answers = {
            "Save under another name": partial(self._ask_where, then, elsewhere),
            "Save, and keep the other as a copy": partial(self._write, then, path),
        }
        self._app.push(Question(self._editor, "Changed outside", words, answers))

    def _write(self, then: Callable[[], object], path: Path, replacing: bool = True) -> None:
        """Unless the designer has chosen `replacing`, stop at files that others have changed."""
        if self._draft.path and holds_levels_of(path, self._draft.path):
            path = self._draft.path  # which may be the DAT's DAC
        self._reloader.look()
        try:
            with saving(levels_file(path)):
                if not replacing and (changed := changed_since(path, self._draft.seen)):
                    self._ask_about(changed, then, path)
                    return
                notes = save_pack(self.document.pack, path, keep_old=replacing)
                seen = digests_of(path)
        except (FormatError, StoreError) as error:
            self._app.notify(f"Not saved: {error}")
            return
        self.document.mark_saved()
        self._draft.discard()
        self._draft.path, self._draft.seen = path, seen
        self._follow_file()
        self._app.database.remember(_LAST_FOLDER, storable(str(path.absolute().parent)))
        for note in notes:
            self._app.notify(note)
        self._app.return_to(self._editor)
        then()

    def _switch(self, pack: Pack | None) -> None:
        self._draft.discard()
        self._take(pack)
        self._app.return_to(self._editor)
        self._opened()

    def _take(self, pack: Pack | None) -> None:
        self.document = Document(pack)
        self._draft = Draft(pack.path if pack else None)
        if self._draft.path:
            with suppress(StoreError):  # saving will say what is wrong
                self._draft.seen = digests_of(self._draft.path)
        self._follow_file()
        self._stem = pack.name if pack else ""
        self._draft_revision, self._frames_since_draft = self.document.revision, 0
        self._abandoned = False
        for warning in pack.warnings[:3] if pack else ():
            self._app.notify(warning)

    def _follow_file(self) -> None:
        self._reloader = Reloader(self.document, self._draft, self._app.notify)

    def _folder(self) -> Path:
        """At first it is among the player's packs, so that what is saved can be played."""
        if self._draft.path:
            return self._draft.path.parent
        return Path(self._app.database.recall(_LAST_FOLDER, "") or packs_dir())
