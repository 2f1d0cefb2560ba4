"""All that must be chosen before a match starts."""

from dataclasses import dataclass, field, replace

from tilecade.blocks.engine.chance import SEEDS
from tilecade.blocks.engine.controls import FRAMES_A_SECOND, Handling
from tilecade.blocks.engine.rules import PLAYERS, Rules
from tilecade.blocks.match.position import Position
from tilecade.blocks.rules.mode import Mode
from tilecade.blocks.rules.modes import fault_of, rules_for

MOST_PLAYERS = 8
COUNTDOWN_FRAMES = 90
RACE_CLOSING_FRAMES = 30 * FRAMES_A_SECOND  # after the best time; more than lag can part two boards
EVEN = 100  # percent: the burden of a player with no handicap
BURDENS = range(10, 401)
_HIGHEST_LEVEL = 1_000_000


class SetupError(ValueError):
    """The choices do not make a game."""


@dataclass(frozen=True)
class Player:
    name: str = ""
    handling: Handling = field(default_factory=Handling)
    burden: int = EVEN  # percent of the rows sent to this player, and of a race's length
    seed: int | None = None  # in a scripted game, if it is not the match's


@dataclass(frozen=True)
class Setup:
    rules: Rules
    mode: Mode
    seed: int
    level: int
    players: tuple[Player, ...] = (Player(),)
    countdown: int = 0  # frames
    messiness: int = PLAYERS  # percent; the rules' own, unless it is given
    first_loss_ends: bool | None = None  # likewise; a match otherwise goes on until one is left
    networked: bool = False  # attacks and the end then come with each seat's inputs
    position: Position | None = None  # the player's own, to start from
    loss_beats_goal: bool = False  # when both come on one frame, as in replays of version 1
    sudden_death: int = 0  # frames after which grey rows rise ever faster, or 0 for never
    in_ring: bool = True  # else the host of a network match chooses who is attacked
    scripted: bool = False  # see scripted.py; attacks come with the inputs

    def __post_init__(self) -> None:
        if fault := fault_of(self.mode, self.rules):
            raise SetupError(f"{self.mode.name} cannot be played under these rules: {fault}")
        object.__setattr__(self, "rules", rules_for(self.mode, self.rules))
        if self.messiness == PLAYERS:
            object.__setattr__(self, "messiness", max(0, self.rules.messiness))
        if self.first_loss_ends is None:
            object.__setattr__(self, "first_loss_ends", self.rules.first_loss_ends)
        self._check()

    @property
    def start(self) -> Position | None:
        mode = self.mode
        return Position(mode.field, mode.queue, mode.hold) if mode.has_position else self.position

    @property
    def is_race(self) -> bool:
        """Say whether the others play on when one has finished, for their own times."""
        mode = self.mode
        return self.networked and not mode.attacks and bool(mode.rows or mode.grey_rows)

    @property
    def has_handicaps(self) -> bool:
        return any(player.burden != EVEN for player in self.players)

    def mode_of(self, player: Player) -> Mode:
        """Return the mode at this player's own length."""
        mode = self.mode
        if not self.is_race or player.burden == EVEN:
            return mode
        rows, grey_rows = (-(-each * player.burden // EVEN) for each in (mode.rows, mode.grey_rows))
        return replace(mode, rows=rows, grey_rows=grey_rows)

    def _check(self) -> None:
        rules, mode = self.rules, self.mode
        if mode.puzzles:
            raise SetupError(f"{mode.name} is a list of puzzles, and one must be chosen")
        if not 0 <= self.seed < SEEDS:
            raise SetupError(f"the seed must be from 0 to {SEEDS - 1}, not {self.seed}")
        if self.level != rules.first_level and not mode.chooses_level:
            raise SetupError(f"{mode.name} always starts at level {rules.first_level}")
        # A position may come from any moment of a game.
        highest = rules.last_level or _HIGHEST_LEVEL
        is_reached = (self.position or self.scripted) and rules.first_level <= self.level <= highest
        if self.level not in rules.start_levels and not is_reached:
            raise SetupError(
                f"under the {rules.name} rules the level must be "
                f"{_listed(rules.start_levels)}, not {self.level}"
            )
        if mode.is_versus and not 2 <= len(self.players) <= MOST_PLAYERS:
            raise SetupError(f"{mode.name} is for 2 to {MOST_PLAYERS} players")
        if not mode.is_versus and len(self.players) != 1:
            raise SetupError(f"{mode.name} is for one player")
        if any(player.burden not in BURDENS for player in self.players):
            raise SetupError(f"a burden must be from {BURDENS[0]} to {BURDENS[-1]} percent")
        if self.has_handicaps and not self.networked:
            raise SetupError("only a network match has handicaps")
        own_seeds = [player.seed for player in self.players if player.seed is not None]
        if own_seeds and not (self.scripted and all(0 <= seed < SEEDS for seed in own_seeds)):
            raise SetupError(f"only a program's seat has its own seed, from 0 to {SEEDS - 1}")
        if self.position and not (mode.takes_positions or self.scripted):
            raise SetupError(f"only practice can start from a position, not {mode.name}")
        if self.start and (fault := self.start.fault_under(rules)):
            raise SetupError(fault)


def _listed(levels: tuple[int, ...]) -> str:
    if levels[-1] - levels[0] == len(levels) - 1 > 0:
        return f"from {levels[0]} to {levels[-1]}"
    return " or ".join(map(str, levels))
