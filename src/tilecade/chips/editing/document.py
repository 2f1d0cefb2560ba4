"""A pack being edited, with unlimited undo."""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from string import ascii_uppercase

from tilecade.chips.definitions.borrowing import ClashError, borrow, borrow_for
from tilecade.chips.definitions.catalogue import Definitions
from tilecade.chips.definitions.tiles import Tile
from tilecade.chips.editing.painting import paint
from tilecade.chips.editing.recoding import Recoding
from tilecade.chips.editing.shapes import box
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.pack import Chapter, Pack, Story
from tilecade.chips.model.solution import Solution, SolutionSet
from tilecade.integers import integer


@dataclass(frozen=True)
class _Entry:
    """A level with all that must follow it when the order changes."""

    level: Level
    runs: Mapping[Ruleset, Solution] = field(default_factory=dict)
    chapter: Chapter | None = None
    counts_chips: bool = field(init=False)  # equal levels may differ in it, and that is an edit

    def __post_init__(self) -> None:
        object.__setattr__(self, "counts_chips", self.level.counts_chips)


@dataclass(frozen=True)
class _State:
    entries: tuple[_Entry, ...]
    index: int  # of the level that the change was made to
    ruleset: Ruleset
    last_level: int | None
    base: Pack


class Document:
    """`level` is the one at `index`, and a pack always has at least one."""

    def __init__(self, pack: Pack | None = None) -> None:
        self._base = pack or Pack(levels=())
        entries, self._stray_runs = _entries_of(self._base)
        self._entries = entries or (_Entry(_blank_level(())),)
        self._ruleset = self._base.ruleset
        self._last_level = self._base.last_level
        self.mark_saved()
        self._past: list[_State] = []
        self._future: list[_State] = []
        self.index = 0
        self.revision = 0  # grows with every change, undoing included

    @property
    def pack(self) -> Pack:
        """The pack as it is now, with the kept runs as its solutions."""
        runs = [run for entry in self._entries for run in _runs_of(entry)]
        chapters = {each.level.number: each.chapter for each in self._entries if each.chapter}
        return replace(
            self._base,
            levels=self.levels,
            ruleset=self.ruleset,
            last_level=self._last_level,
            solutions=tuple(
                run for run in (*runs, *self._stray_runs) if run.ruleset in self.rulesets
            ),
            story=replace(self._base.story, chapters=chapters),
        )

    @property
    def levels(self) -> tuple[Level, ...]:
        return tuple(entry.level for entry in self._entries)

    @property
    def level(self) -> Level:
        return self._entries[self.index].level

    @property
    def modified(self) -> bool:
        return self._contents() != self._saved

    @property
    def ruleset(self) -> Ruleset:
        return Ruleset.LYNX if self.definitions else self._ruleset

    @property
    def definitions(self) -> Definitions:
        """All its levels share them."""
        return self._entries[0].level.definitions

    @property
    def rulesets(self) -> list[Ruleset]:
        """Those that can play it. Runs under any other are left out of `pack` and `runs`."""
        return [Ruleset.LYNX] if self.definitions else list(Ruleset)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def mark_saved(self, saved: bool = True) -> None:
        """Pass False for work that was recovered, and so is in no file yet."""
        self._saved = self._contents() if saved else None

    def edit(self, level: Level) -> None:
        """Replace the current level, as one step to undo."""
        entries, level = self._sharing_definitions(level, same_pack=True)
        entries[self.index] = replace(entries[self.index], level=level)
        self._change(tuple(entries), self.index)

    def copy_things(self, source: Definitions, names: Iterable[str]) -> list[str]:
        """Define them here too, as one step to undo, and return notes. May raise ValueError."""
        merged, notes = borrow(self.definitions, source, names)
        self._change(tuple(self._entries_under(merged)), self.index)
        return notes

    def redefine(self, recoding: Recoding) -> None:
        """Follow the file to its new definitions. That is no edit, and every step can be undone.

        Raise ClashError or LookupError, with nothing changed, if the levels cannot follow.
        """
        done: dict[tuple[int, int], tuple[_Entry, _Entry]] = {}

        def recoded(entries: tuple[_Entry, ...]) -> tuple[_Entry, ...]:
            levels = recoding.levels([entry.level for entry in entries])
            keys = [(id(entry), id(level)) for entry, level in zip(entries, levels, strict=True)]
            for key, entry, level in zip(keys, entries, levels, strict=True):
                if key not in done:
                    done[key] = entry, replace(entry, level=level)
            return tuple(done[key][1] for key in keys)

        self._entries = recoded(self._entries)
        if recoding.definitions:  # the file has said Lynx, and will even if it drops them again
            self._ruleset = Ruleset.LYNX
            self._saved = self._saved and (self._saved[0], Ruleset.LYNX, *self._saved[2:])
        for states in (self._past, self._future):
            for at, state in enumerate(states):
                with suppress(ClashError, LookupError):  # that step keeps the definitions it had
                    states[at] = replace(state, entries=recoded(state.entries))
                if recoding.definitions:
                    states[at] = replace(states[at], ruleset=Ruleset.LYNX)
        with suppress(ClashError, LookupError):
            self._saved = self._saved and (recoded(self._saved[0]), *self._saved[1:])
        self.revision += 1

    def set_ruleset(self, ruleset: Ruleset) -> None:
        if ruleset is not self.ruleset and ruleset in self.rulesets:
            self._remember()
            self._ruleset = ruleset

    def set_details(
        self,
        *,
        name: str | None = None,
        use_passwords: bool | None = None,
        last_level: int | None = None,
    ) -> None:
        """Change those that are given. With a `last_level` of 0, the last one ends the game."""
        base = self._base
        base = base if name is None else replace(base, name=name)
        base = base if use_passwords is None else replace(base, use_passwords=use_passwords)
        last = self._last_level if last_level is None else last_level or None
        if (base, last) != (self._base, self._last_level):
            self._remember()
            self._base, self._last_level = base, last

    def set_credits(self, **credits: str) -> None:
        """Change the pack's `description`, `author` or `copyright`."""
        old = self._base.story
        story = Story(
            description=credits.get("description", old.description),
            author=credits.get("author", old.author),
            copyright=credits.get("copyright", old.copyright),
            chapters=old.chapters,
        )
        if story != old:
            self._remember()
            self._base = replace(self._base, story=story)
            self._entries = tuple(
                _credited(each, old.author, story.author) for each in self._entries
            )

    def set_chapter(self, chapter: Chapter) -> None:
        if chapter != self.chapter():
            self._change_entry(replace(self._entries[self.index], chapter=chapter))

    def undo(self) -> bool:
        return self._travel(self._past, self._future)

    def redo(self) -> bool:
        return self._travel(self._future, self._past)

    def add(
        self,
        level: Level | None = None,
        runs: Iterable[Solution] = (),
        chapter: Chapter | None = None,
    ) -> None:
        """Put a level, or a blank one, after the current one, with a password of its own.

        The pack gains the definitions that it needs. Raise ValueError if they clash.
        """
        entries, level = self._sharing_definitions(level or _blank_level(self.levels))
        if any(other.password == level.password for other in self.levels):
            level = replace(level, password=_fresh_password(self.levels))
        if chapter == Chapter(author=self._base.story.author):  # the default is not stored
            chapter = None
        entries.insert(self.index + 1, _Entry(level, {run.ruleset: run for run in runs}, chapter))
        self._rearrange(entries, self.index + 1)

    def duplicate(self) -> None:
        self.add(self.level, _runs_of(self._entries[self.index]), self.chapter())

    def delete(self) -> None:
        entries = [entry for at, entry in enumerate(self._entries) if at != self.index]
        self._rearrange(entries or [_Entry(_blank_level(()).under(self.definitions))], self.index)

    def move_to(self, index: int) -> None:
        entries = list(self._entries)
        index = max(0, min(integer(index, "the index"), len(entries) - 1))
        entries.insert(index, entries.pop(self.index))
        self._rearrange(entries, index)

    def runs(self) -> list[Solution]:
        """Return the runs kept with the current level: one for each ruleset at most."""
        return [run for run in _runs_of(self._entries[self.index]) if run.ruleset in self.rulesets]

    def chapter(self) -> Chapter:
        """Return the current level's part of the story."""
        return self._entries[self.index].chapter or Chapter(author=self._base.story.author)

    def keep_run(self, run: Solution) -> None:
        entry = self._entries[self.index]
        self._change_entry(replace(entry, runs={**entry.runs, run.ruleset: run}))

    def _sharing_definitions(
        self, level: Level, same_pack: bool = False
    ) -> tuple[list[_Entry], Level]:
        """Return the entries and the level, under definitions that serve both."""
        if level.definitions is self.definitions:
            return list(self._entries), level
        tiles = level.top + level.bottom
        merged, _ = borrow_for(self.definitions, level.definitions, tiles, same_pack=same_pack)
        return self._entries_under(merged), level.under(merged)

    def _entries_under(self, definitions: Definitions) -> list[_Entry]:
        if definitions is self.definitions:
            return list(self._entries)
        return [replace(entry, level=entry.level.under(definitions)) for entry in self._entries]

    def _change_entry(self, entry: _Entry) -> None:
        entries = list(self._entries)
        entries[self.index] = entry
        self._change(tuple(entries), self.index)

    def _rearrange(self, entries: list[_Entry], index: int) -> None:
        if tuple(entries) != self._entries:
            numbered = (
                replace(entry, level=replace(entry.level, number=number))
                for number, entry in enumerate(entries, 1)
            )
            last_level = self._last_level_among(entries)
            self._change(tuple(numbered), min(index, len(entries) - 1))
            self._last_level = last_level

    def _last_level_among(self, entries: list[_Entry]) -> int | None:
        """The game goes on ending at the same level, unless that is the one moved or deleted."""
        numbers = [level.number for level in self.levels]
        if self._last_level is None or self._last_level not in numbers:
            return self._last_level
        at = numbers.index(self._last_level)
        if at in (self.index, len(numbers) - 1):
            return max(1, at + 1 + len(entries) - len(numbers))
        runs = self._entries[at].runs  # which stay the same object if the level is recoded
        return next(place for place, each in enumerate(entries, 1) if each.runs is runs)

    def _change(self, entries: tuple[_Entry, ...], index: int) -> None:
        if entries != self._entries:
            self._remember()
            self._entries, self.index = entries, index

    def _state(self, index: int) -> _State:
        return _State(self._entries, index, self._ruleset, self._last_level, self._base)

    def _contents(self) -> tuple[tuple[_Entry, ...], Ruleset, int | None, tuple[object, ...]]:
        details = self._base.name, self._base.use_passwords, self._base.story
        return self._entries, self._ruleset, self._last_level, details

    def _remember(self) -> None:
        self._past.append(self._state(self.index))
        self._future.clear()
        self.revision += 1

    def _travel(self, source: list[_State], sink: list[_State]) -> bool:
        if not source:
            return False
        state = source.pop()
        same_levels = len(state.entries) == len(self._entries)
        sink.append(self._state(state.index if same_levels else self.index))
        self._last_level, self._base = state.last_level, state.base
        self._entries, self.index, self._ruleset = state.entries, state.index, state.ruleset
        self.revision += 1
        return True


def _entries_of(pack: Pack) -> tuple[tuple[_Entry, ...], list[Solution]]:
    runs: dict[int, dict[Ruleset, Solution]] = {id(level): {} for level in pack.levels}
    strays = []
    for ruleset in Ruleset:
        own = tuple(run for run in pack.solutions if run.ruleset is ruleset)
        matched, unmatched = SolutionSet(ruleset=ruleset, solutions=own).match(pack.levels)
        strays += unmatched
        for level, run in matched:
            runs[id(level)][ruleset] = run
    chapters = pack.story.chapters
    entries = (_Entry(level, runs[id(level)], chapters.get(level.number)) for level in pack.levels)
    return tuple(entries), strays


def _credited(entry: _Entry, old: str, new: str) -> _Entry:
    """A chapter that is by the pack's author stays so.

    It is now stored even if it is empty, or a save would take the pack for one with no story of
    its own, and leave the old credits in its CCX.
    """
    chapter = entry.chapter or Chapter(author=old)
    return replace(
        entry, chapter=replace(chapter, author=new) if chapter.author == old else chapter
    )


def _runs_of(entry: _Entry) -> list[Solution]:
    number, password = entry.level.number, entry.level.password
    return [replace(run, level_number=number, password=password) for run in entry.runs.values()]


def _blank_level(others: tuple[Level, ...]) -> Level:
    level = Level(title="Untitled", password=_fresh_password(others))
    return paint(paint(level, box((0, 0), (31, 31)), Tile.WALL), [(15, 15)], Tile.PLAYER_SOUTH)


def _fresh_password(others: tuple[Level, ...]) -> str:
    """It cannot be guessed from the one before, but is the same on every machine."""
    taken = {level.password for level in others}
    seed = zlib.crc32(b"".join(level.top for level in others))
    mixed = (zlib.crc32(str(attempt).encode(), seed).to_bytes(4) for attempt in count())
    passwords = ("".join(ascii_uppercase[byte % 26] for byte in four) for four in mixed)
    return next(password for password in passwords if password not in taken)
