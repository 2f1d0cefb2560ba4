"""What is said when a level is lost. The classic remarks are kept for the classic causes."""

from functools import lru_cache

from tilecade.chips.definitions.thing import ALL_CHIPS, Kind, Sort
from tilecade.chips.engine import codes
from tilecade.chips.engine.base import Engine
from tilecade.chips.model.level import Level
from tilecade.text import plain, shortened

_MOST_COLUMNS = 120
_TIME_OUT = ("Out of time", "The clock got there first.")
_CLASSIC = {
    codes.COLLIDED: ("Run over", "Something else wanted that square."),
    codes.DROWNED: ("Drowned", "Flippers would have helped."),
    codes.BURNED: ("Burned", "These boots were not made for fire."),
    codes.BOMBED: ("Blown up", "That was a bomb, and now it is not."),
    codes.SQUISHED: ("Squashed", "A brand new block, and it landed on you."),
}
_VERBS = {
    codes.COLLIDED: "destroy",
    codes.DROWNED: "drown",
    codes.BURNED: "burn",
    codes.BOMBED: "explode",
}


def words_for_loss(level: Level, engine: Engine) -> tuple[str, str]:
    """Return a title and a remark."""
    if engine.outcome == codes.TIMED_OUT:
        return _TIME_OUT
    title, remark = _CLASSIC[engine.cause]
    verb = _VERBS.get(engine.cause, "")
    if not (hazards := _own_hazards(level, verb)):
        return title, remark
    tile = level.definitions[engine.ground()[0][engine.player_cell()]]
    if tile.name in hazards:
        remark = f"{tile.name.capitalize()}: {level.definitions.about(tile.code)}"
        remark = shortened(plain(remark), _MOST_COLUMNS)
    elif not tile.named_by(verb):
        remark = "Something here is not as safe as it looks."
    return "Destroyed" if engine.cause == codes.COLLIDED else title, remark


@lru_cache(maxsize=1)
def _own_hazards(level: Level, verb: str) -> frozenset[str]:
    """Name the level's new or changed things that may do this to the player."""
    things = level.definitions.things.values()
    his = (each for each in things if each.sort is Sort.ITEM or each.kind is Kind.PLAYER)
    words = {ALL_CHIPS}.union(*(each.words for each in his))
    return frozenset(
        thing.name
        for thing in level.definitions.changes_in(level.top + level.bottom)
        if not thing.is_creature or thing.kind is Kind.PLAYER
        for rule in thing.rules
        if words.issuperset(rule.needs) and any(action.verb == verb for action in rule.actions)
    )
