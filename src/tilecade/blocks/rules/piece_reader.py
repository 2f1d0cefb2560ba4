"""The tables of a rules file that say what the pieces are, where they appear and how they turn."""

from itertools import permutations
from typing import TYPE_CHECKING, Final

from tilecade.blocks.engine import queue
from tilecade.blocks.engine.pieces import EAST, NORTH, SOUTH, T_PIECE, WEST
from tilecade.blocks.engine.rotation import FULL_SPIN, IN_PLACE, MINI_SPIN, NO_SPIN
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.amounts import PIECE_LETTERS, choice, kinds, word_of
from tilecade.blocks.rules.shapes import corners_of_t, read_shapes
from tilecade.textfiles.values import Table, Value

if TYPE_CHECKING:
    from tilecade.blocks.engine.pieces import Cells, Offsets

LONGEST_KICK: Final = 3

_MOST_KICKS: Final = 7
RANDOMISERS: Final = {
    "bag": queue.BAG,
    "uniform": queue.UNIFORM,
    "no repeat": queue.NO_REPEAT,
    "reroll": queue.REROLL,
    "history": queue.HISTORY,
}
# What an immobile T earns, and any other piece.
SPINS: Final = {
    "none": (NO_SPIN, NO_SPIN),
    "t": (NO_SPIN, NO_SPIN),
    "all mini": (NO_SPIN, MINI_SPIN),
    "all": (NO_SPIN, FULL_SPIN),
    "all mini+": (MINI_SPIN, MINI_SPIN),
    "all+": (MINI_SPIN, FULL_SPIN),
}
_LATE_KICKS: Final = {"any": (NORTH, EAST, SOUTH, WEST), "flat": (NORTH, SOUTH), "none": ()}
_FACINGS: Final = ("north", "east", "south", "west")
_TURNS: Final = tuple(f"{before}_{after}" for before, after in permutations(_FACINGS, 2))
_NO_KICKS: Final = (IN_PLACE,) * len(_FACINGS) ** 2


def read_pieces(rules: Rules, document: Table) -> None:
    """The size of the field must have been read."""
    table = document["pieces"].table(("use", "randomiser", "appear", "fall_at_once"))
    rules.kinds = tuple(sorted(set(kinds(table["use"]))))
    if not rules.kinds:
        raise table["use"].should_be(f"one or more of the letters {PIECE_LETTERS}")
    rules.randomiser = RANDOMISERS[choice(table["randomiser"], list(RANDOMISERS))]
    rules.falls_on_spawn = table["fall_at_once"].flag()
    is_above = choice(table["appear"], ("above", "inside")) == "above"

    pieces = document["piece"].table(list(PIECE_LETTERS.lower()))
    kick_tables = {word_of(Value(name)): _kicks(each) for name, each in document["kicks"].entries()}
    kick_tables["none"] = _NO_KICKS
    rules.shapes, rules.spawns, rules.kicks = ((),), ((0, 0),), ((),)  # kinds count from 1
    for kind, letter in enumerate(PIECE_LETTERS.lower(), 1):
        piece = pieces[letter].table(("shapes", "orientations", "shift", "kicks"))
        if (count := piece["orientations"].number()) not in (1, 2, 4):
            raise piece["orientations"].should_be("1, 2 or 4")
        shapes, size = read_shapes(kind, piece["shapes"], count)
        rules.shapes += (shapes,)
        rules.spawns += (_spawn(rules, shapes[NORTH], size, is_above, _offset(piece["shift"], 32)),)
        rules.kicks += (kick_tables[choice(piece["kicks"], list(kick_tables))],)
    rules.bottoms = tuple(
        tuple(min(y for _, y, _ in shape) for shape in shapes) for shapes in rules.shapes
    )
    _read_turning(rules, document["turning"])


def _read_turning(rules: Rules, value: Value) -> None:
    table = value.table(("kicks", "centre_column", "spins", "late_kick"))
    rules.has_kicks = table["kicks"].flag()
    centred = tuple(sorted(set(kinds(table["centre_column"]))))
    if rules.has_kicks:
        rules.centre_column = centred
    else:
        rules.kicks = ()
    spins = choice(table["spins"], list(SPINS))
    late_kick_from = _LATE_KICKS[choice(table["late_kick"], list(_LATE_KICKS))]
    rules.has_spins = spins != "none"
    if rules.has_spins:
        rules.t_corners = tuple(map(corners_of_t, rules.shapes[T_PIECE]))
        rules.late_kick_from = late_kick_from
        of_t, of_others = SPINS[spins]
        every_kind = range(len(rules.shapes))
        rules.immobile_spins = tuple(of_t if kind == T_PIECE else of_others for kind in every_kind)


def _spawn(
    rules: Rules, shape: "Cells", size: int, is_above: bool, shift: tuple[int, int]
) -> tuple[int, int]:
    """It is in the middle, just above the visible rows or just inside them, as far as it fits."""
    columns, rows = [x for x, _, _ in shape], [y for _, y, _ in shape]
    x = (rules.width - size) // 2 + shift[0]
    y = (rules.visible - min(rows) if is_above else rules.visible - 1 - max(rows)) + shift[1]
    return (
        max(-min(columns), min(x, rules.width - 1 - max(columns))),
        max(-min(rows), min(y, rules.height - 1 - max(rows))),
    )


def _kicks(value: Value) -> tuple["Offsets", ...]:
    """Return the offsets to try, by 4 * before + after. The first is always to stay in place."""
    table = value.table(("any", *_TURNS))
    offsets = {turn: _offsets(each) for turn, each in table.items()}
    usual = offsets.get("any", IN_PLACE)
    return tuple(
        offsets.get(f"{before}_{after}", usual) for before in _FACINGS for after in _FACINGS
    )


def _offsets(value: Value) -> "Offsets":
    kicks = [kick for each in value.items() if (kick := _offset(each, LONGEST_KICK)) != (0, 0)]
    if len(kicks) > _MOST_KICKS:
        raise value.should_be(f"a list of {_MOST_KICKS} kicks at most")
    return (*IN_PLACE, *kicks)


def _offset(value: Value, most: int) -> tuple[int, int]:
    x, y = value.pair("an offset, [right, up]")
    return x.number(-most, most), y.number(-most, most)
