"""What is known of a board's game before it runs, by the way that the source spells it."""

from tilecade.blocks.engine.controls import Handling
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.reader import play_values

Facts = dict[str, object]

# These hold under any rules. `f(...)` is any call of f. An option of `Game` that no caller gives,
# such as undo, needs no line here: it takes its default.
BOARD_FACTS: Facts = {
    # Every input is a button.
    "code > controls.GARBAGE": False,
    "controls.is_aid(...)": False,
    "action in _ENDINGS": False,
    "action == controls.STEP_DOWN": False,
    # There is no opponent, so nothing is sent and nothing rises.
    "Garbage(...)": None,
    "lock.attacks": (),
    "self.garbage.ready(...)": 0,
    "self.board.has_grey(...)": False,
    # A game begins at once.
    "self.countdown": 0,
    # There are no settings: `facts_of` gives the usual handling.
    "handling or Handling()": None,
    # No display colours a cell by its piece, or joins it to its neighbours.
    "self._unlink(...)": None,
}


def facts_of(rules: Rules, name: str) -> Facts:
    handling = Handling()
    settings = (each for each in dir(handling) if not each.startswith("_"))
    # With no colours, all of the shapes can share sixteen cells' memory.
    shapes = tuple(
        tuple(tuple((x, y, 1) for x, y, _ in cells) for cells in kind) for kind in rules.shapes
    )
    values = play_values(rules) | {"name": name, "shapes": shapes}
    return {
        "TYPE_CHECKING": False,
        **BOARD_FACTS,
        **{f"handling.{each}": getattr(handling, each) for each in settings},
        **{f"rules.{field}": value for field, value in values.items()},
    }
