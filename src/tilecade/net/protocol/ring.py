"""The setup and rules of a match, as the host and its clients both derive them."""

from functools import lru_cache

from tilecade.blocks.engine.controls import HOLD, RELEASE, STEP_DOWN
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.match.match import Match, places
from tilecade.blocks.match.modes import Player, Setup
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import usual_versus
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.protocol.limits import MOST_RULES_BYTES
from tilecade.net.protocol.messages import MatchOptions, PeerError, Result, Started

_restored = lru_cache(maxsize=16)(RULE_SETS.restored)


def options_for(rules: Rules) -> MatchOptions:
    """Return the usual options for a rule set. May raise DefinitionError."""
    if len(rules.definition.encode()) > MOST_RULES_BYTES:
        most = MOST_RULES_BYTES // 1024
        raise DefinitionError(f"the {rules.name} rules are over {most} KB, too large to send")
    return MatchOptions(rules.name, rules.definition, "first" if rules.first_loss_ends else "last")


def rules_of(options: MatchOptions) -> Rules:
    """Check options that came from the other side, and return their rules. May raise PeerError."""
    try:
        return _restored(options.rules, options.definition)
    except DefinitionError as error:
        raise PeerError(f"options in which {error}") from error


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
    rules = rules_of(started.options)
    return Setup(
        rules,
        usual_versus(),
        started.seed,
        rules.first_level,
        tuple(Player(seat.name, seat.handling.for_engine()) for seat in started.seats),
        started.countdown,
        first_loss_ends=started.options.ending == "first",
        networked=True,
    )
