"""The setup and rules of a match, as the host and its clients both derive them."""

from functools import lru_cache

from tilecade.blocks.engine.controls import FRAMES_A_SECOND, HOLD, RELEASE, STEP_DOWN
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.match.match import Match, places
from tilecade.blocks.match.modes import EVEN, Player, Setup, SetupError
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.mode import Mode
from tilecade.blocks.rules.modes import MODES, fitted, race, usual_versus
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.protocol.limits import MOST_RULES_BYTES
from tilecade.net.protocol.messages import MatchOptions, PeerError, Result, Started

RULE_SETS_KEPT = 64
PERCENT_A_STEP = 20  # of a handicap


def options_for(rules: Rules) -> MatchOptions:
    """Return the usual options for a rule set. May raise DefinitionError."""
    if len(rules.definition.encode()) > MOST_RULES_BYTES:
        most = MOST_RULES_BYTES // 1024
        raise DefinitionError(f"the {rules.name} rules are over {most} KB, too large to send")
    _versus_under(rules)
    return MatchOptions(rules.name, rules.definition, "first" if rules.first_loss_ends else "last")


def rules_of(options: MatchOptions) -> Rules:
    """Check options that came from the other side, and return their rules. May raise PeerError."""
    try:
        return _restored(options.rules, options.definition)[0]
    except DefinitionError as error:
        raise PeerError(f"options in which {error}") from error


def burden_of(handicap: int) -> int:
    """Return the percentage of the rows sent to a seat that it gets, and of a race that it runs."""
    return EVEN + PERCENT_A_STEP * handicap


def is_key(code: int) -> bool:
    """Say whether a player may send this input. The others come from the host."""
    return code & ~RELEASE <= HOLD or code == STEP_DOWN


def results_of(started: Started, match: Match) -> list[Result]:
    """In ring order. The room adds the wins."""
    results = match.results()
    return [
        Result(
            *(seat.name, result.level, result.lines, result.score, place),
            attack=game.tally.attack,
            pieces=result.pieces,
            frames=result.frames,
            grey_rows=game.tally.grey_lines,
        )
        for seat, game, result, place in zip(
            started.seats, match.games, results, places(results), strict=True
        )
    ]


def setup_of(started: Started) -> Setup:
    """May raise PeerError."""
    options = started.options
    rules = rules_of(options)
    if options.game == "versus":
        mode = _restored(options.rules, options.definition)[1]
    else:
        mode = race(options.length or MODES.built_in(options.game).length, options.game == "dig")
    return Setup(
        rules,
        mode,
        started.seed,
        rules.first_level,
        tuple(
            Player(seat.name, seat.handling.for_engine(), burden_of(seat.handicap))
            for seat in started.seats
        ),
        started.countdown,
        first_loss_ends=options.ending == "first",
        networked=True,
        sudden_death=options.speed_up_after * FRAMES_A_SECOND if options.game == "versus" else 0,
        in_ring=options.targeting == "ring" or not mode.attacks,
    )


@lru_cache(maxsize=RULE_SETS_KEPT)
def _restored(name: str, definition: str) -> tuple[Rules, Mode]:
    rules = RULE_SETS.restored(name, definition)
    return rules, _versus_under(rules)


def _versus_under(rules: Rules) -> Mode:
    """Rules may change the mode, so try it now, and not when a match has to start."""
    mode = fitted(usual_versus(), rules)
    try:
        Setup(rules, mode, 0, rules.first_level, (Player(), Player()))
    except SetupError as error:
        raise DefinitionError(f"the {rules.name} rules make no match: {error}") from error
    return mode
