"""The grade, the way through a section, and the charge of a surge, in rules that have them."""

from tilecade.blocks.engine.game import Game
from tilecade.blocks.engine.levels import SECTION, grade_of
from tilecade.blocks.engine.rules import BY_PIECES, NO_LIMIT
from tilecade.ui.views.blocks import Meter


def stage_of(game: Game) -> int:
    """Count levels from the first, or sections where each piece is a level."""
    rules = game.rules
    if rules.level_style == BY_PIECES:
        return game.level // SECTION
    return game.level - rules.first_level


def surge_of(game: Game) -> int:
    """Return the rows that breaking the chain would send."""
    chain = game.tally.chain - 1
    return chain if 0 < game.rules.surge_from <= chain else 0


def meters_of(game: Game) -> tuple[Meter, ...]:
    rules, meters = game.rules, []
    if rules.grades or rules.top_grade:
        meters.append(Meter("Grade", grade_of(rules, game.tally) or "-"))
    if rules.level_style == BY_PIECES:
        start = stage_of(game) * SECTION
        stop = min(start + SECTION, rules.last_level or NO_LIMIT)
        fraction = (game.level - start) / (stop - start) if game.level < stop else 1.0
        meters.append(Meter("Level", str(game.level), fraction, str(stop)))
    if surge := surge_of(game):
        meters.append(Meter("Surge", str(surge), 1.0, charged=True))
    elif rules.surge_from:
        chain = max(0, game.tally.chain - 1)
        meters.append(Meter("Chain", str(chain), chain / rules.surge_from, str(rules.surge_from)))
    return tuple(meters)
