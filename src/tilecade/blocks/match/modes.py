"""The modes of play, and all that must be chosen before a match starts."""

from dataclasses import dataclass, field
from enum import Enum, auto

from tilecade.blocks.engine.chance import SEEDS
from tilecade.blocks.engine.controls import FRAMES_A_SECOND, Handling
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.match.position import Position
from tilecade.blocks.rules.rule_sets import RULE_SETS

RULES = {name: RULE_SETS.built_in(name) for name in RULE_SETS.built_in_paths}
HIGHEST_STARTING_LEVEL = 20
MOST_PLAYERS = 8
COUNTDOWN_FRAMES = 90


class Ranking(Enum):
    NONE = auto()
    SCORE = auto()
    TIME = auto()
    WINS = auto()


@dataclass(frozen=True)
class Mode:
    name: str
    goal: str
    ranking: Ranking
    lines: int = 0  # to clear, if that is the goal
    grey_rows: int = 0  # to start with, and to clear
    frames: int = 0  # the time limit
    chooses_level: bool = False
    levels_rise: bool = True
    has_delays: bool = True
    undoable: bool = False


MARATHON = Mode("marathon", "clear 150 rows", Ranking.SCORE, lines=150, chooses_level=True)
ENDLESS = Mode("endless", "last as long as you can", Ranking.SCORE, chooses_level=True)
CLASSIC_MARATHON = Mode("marathon", ENDLESS.goal, Ranking.SCORE, chooses_level=True)
SPRINT = Mode("sprint", "clear 40 rows", Ranking.TIME, 40, levels_rise=False, has_delays=False)
ULTRA = Mode("ultra", "score for two minutes", Ranking.SCORE, frames=120 * FRAMES_A_SECOND)
DIG = Mode("dig", "clear the 10 grey rows", Ranking.TIME, grey_rows=10)
PRACTICE = Mode(
    "practice", "no goal, with undo", Ranking.NONE,
    chooses_level=True, levels_rise=False, undoable=True,
)  # fmt: skip
VERSUS = Mode(
    "versus", "be the last to top out", Ranking.WINS, chooses_level=True, has_delays=False
)


def modes_of(rules: Rules) -> dict[str, Mode]:
    marathon = CLASSIC_MARATHON if ENDLESS.name in rules.without_modes else MARATHON
    modes = [marathon, ENDLESS, SPRINT, ULTRA, DIG, PRACTICE, VERSUS]
    return {mode.name: mode for mode in modes if mode.name not in rules.without_modes}


class SetupError(ValueError):
    """The choices do not make a game."""


def find_mode(rules: Rules, name: str) -> Mode:
    modes = modes_of(rules)
    if name not in modes:
        raise SetupError(f"the {rules.name} rules have no {name!r} mode, only {', '.join(modes)}")
    return modes[name]


@dataclass(frozen=True)
class Player:
    name: str = ""
    handling: Handling = field(default_factory=Handling)


@dataclass(frozen=True)
class Setup:
    rules: Rules
    mode: Mode
    seed: int
    level: int
    players: tuple[Player, ...] = (Player(),)
    countdown: int = 0  # frames
    messiness: int = 0  # percent
    first_loss_ends: bool = False  # a match otherwise goes on until one is left
    networked: bool = False  # attacks and the end then come with each seat's inputs
    position: Position | None = None  # to start from, in practice

    def __post_init__(self) -> None:
        first = self.rules.first_level
        if not 0 <= self.seed < SEEDS:
            raise SetupError(f"the seed must be from 0 to {SEEDS - 1}, not {self.seed}")
        if self.level != first and not self.mode.chooses_level:
            raise SetupError(f"{self.mode.name} always starts at level {first}")
        if not first <= self.level <= HIGHEST_STARTING_LEVEL:
            raise SetupError(
                f"under the {self.rules.name} rules the level must be "
                f"from {first} to {HIGHEST_STARTING_LEVEL}, not {self.level}"
            )
        if self.mode is VERSUS and not 2 <= len(self.players) <= MOST_PLAYERS:
            raise SetupError(f"versus is for 2 to {MOST_PLAYERS} players")
        if self.mode is not VERSUS and len(self.players) != 1:
            raise SetupError(f"{self.mode.name} is for one player")
        if self.position and self.mode is not PRACTICE:
            raise SetupError(f"only practice can start from a position, not {self.mode.name}")
        if self.position and (fault := self.position.fault_under(self.rules)):
            raise SetupError(fault)
