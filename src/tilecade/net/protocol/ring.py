"""The setup and rules of a match, as the host and its clients both derive them."""

from tilecade.blocks.engine.controls import HOLD, RELEASE
from tilecade.blocks.match.modes import RULES, VERSUS, Player, Setup
from tilecade.net.protocol.messages import Ending, Started


def usual_ending(rules_name: str) -> Ending:
    return "first" if RULES[rules_name].first_loss_ends else "last"


def is_key(code: int) -> bool:
    """Say whether a player may send this input. The others come from the host."""
    return code & ~RELEASE <= HOLD


def setup_of(started: Started) -> Setup:
    rules = RULES[started.rules]
    return Setup(
        rules,
        VERSUS,
        started.seed,
        rules.first_level,
        tuple(Player(seat.name, seat.handling.for_engine()) for seat in started.seats),
        started.countdown,
        first_loss_ends=started.ending == "first",
        networked=True,
    )
