"""A pack of levels, and the story that goes with it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from tilecade.chips.definitions.catalogue import CLASSIC, Definitions
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.solution import Solution
from tilecade.integers import integer, make_fields_plain

Page = tuple[str, ...]  # paragraphs of plain text, in which a newline is a line break


@dataclass(frozen=True, kw_only=True)
class Chapter:
    """One level's part of the story."""

    author: str = ""
    prologue: tuple[Page, ...] = ()  # shown before the level
    epilogue: tuple[Page, ...] = ()  # shown once it is won
    # The designer's advice on whether it works under a ruleset, where there is any.
    compatibility: Mapping[Ruleset, bool] = field(default_factory=dict, hash=False)


@dataclass(frozen=True, kw_only=True)
class Story:
    description: str = ""
    author: str = ""
    copyright: str = ""
    chapters: Mapping[int, Chapter] = field(default_factory=dict, repr=False, hash=False)

    def chapter(self, level_number: int) -> Chapter:
        return self.chapters.get(level_number, Chapter(author=self.author))


@dataclass(frozen=True, kw_only=True)
class Pack:
    levels: tuple[Level, ...] = field(repr=False)
    ruleset: Ruleset = Ruleset.MS  # unless the player chooses the other
    name: str = ""
    path: Path | None = None  # of the file that was opened
    last_level: int | None = None  # the number that ends the game, if bonus levels follow it
    use_passwords: bool = True  # False opens every level from the start
    story: Story = field(default=Story(), repr=False)
    solutions: tuple[Solution, ...] = field(default=(), repr=False)  # its own, of either ruleset
    warnings: tuple[str, ...] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        if self.last_level is not None:
            make_fields_plain(self, "last_level")

    @property
    def definitions(self) -> Definitions:
        """Its levels share them."""
        return self.levels[0].definitions if self.levels else CLASSIC

    def level(self, number: int) -> Level:
        """Raise LookupError if there is none of that number."""
        number = integer(number, "a level's number")
        if level := self._by_number.get(number):
            return level
        numbers = [level.number for level in self.levels]
        span = f"its levels run from {min(numbers)} to {max(numbers)}" if numbers else "it is empty"
        raise LookupError(f"{self.name or 'the pack'} has no level {number}: {span}")

    @cached_property
    def _by_number(self) -> dict[int, Level]:
        return {level.number: level for level in reversed(self.levels)}
