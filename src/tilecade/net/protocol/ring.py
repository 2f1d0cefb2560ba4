"""The setup and rules of a match, as the host and its clients both derive them."""

from tilecade.blocks.engine.controls import HOLD, RELEASE, STEP_DOWN
from tilecade.blocks.match.modes import Player, Setup
from tilecade.blocks.rules.modes import usual_versus
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.protocol.messages import Ending, Started


def usual_ending(rules_name: str) -> Ending:
    return "first" if RULE_SETS.built_in(rules_name).first_loss_ends else "last"


def is_key(code: int) -> bool:
    """Say whether a player may send this input. The others come from the host."""
    return code & ~RELEASE <= HOLD or code == STEP_DOWN


def setup_of(started: Started) -> Setup:
    rules = RULE_SETS.built_in(started.rules)
    return Setup(
        rules,
        usual_versus(),
        started.seed,
        rules.first_level,
        tuple(Player(seat.name, seat.handling.for_engine()) for seat in started.seats),
        started.countdown,
        first_loss_ends=started.ending == "first",
        networked=True,
    )
