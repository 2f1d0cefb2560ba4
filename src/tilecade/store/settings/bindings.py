"""Which action gets a key that the settings give to several."""

from collections.abc import Iterator, Mapping
from typing import Any

from tilecade.store.settings.kinds import Keys, Option
from tilecade.store.settings.options import BLOCKS_KEYS, CHIPS_KEYS

# Alone, this holds by default. It is also player 1's drop, as on the HaDes XP.
HOLD_OR_DROP_KEY = "lshift"

_KEPT = {"escape": "pause", "pad_start": "pause", "f11": "full screen"}
# P is only a second way to pause, so the file may take it.
RESERVED = _KEPT | {"p": "pause"}

# The actions that are in play at the same time.
_LAYOUTS = [
    [option for group in groups for option in group.values()]
    for groups in (
        [BLOCKS_KEYS["solo"]],
        [BLOCKS_KEYS["player1"], BLOCKS_KEYS["player2"]],
        [BLOCKS_KEYS["pad"]],
        [CHIPS_KEYS["keyboard"]],
        [CHIPS_KEYS["pad"]],
    )
]
# Their default keys give way, with no message, to a file that has another use for them.
_YIELDING = ("redo", "gravity")
_COST_OF_A_SLIP = {"drop": 1, "restart": 2}
# Older files may give these actions' default keys to others, and are not wrong for that.
_ADDED_LATER = ("legend",)


def rivals_of(option: Keys) -> list[Keys]:
    """Return the actions that cannot share a key with this one."""
    layout = next(layout for layout in _LAYOUTS if option in layout)
    return [other for other in layout if other is not option]


class Bindings:
    """A chosen key beats a default one. After that, the action that does less harm wins."""

    def __init__(self, chosen: Mapping[Option[Any], Any]) -> None:
        self._chosen = chosen
        self.keys: dict[Keys, tuple[str, ...]] = {}
        self._losses: list[tuple[str, Keys, Keys]] = []  # key, winner, loser
        for layout in _LAYOUTS:
            owners: dict[str, Keys] = {}
            for option in sorted(layout, key=self._precedence):
                wanted = [key for key in self._wanted(option) if key not in _KEPT]
                if option in chosen or option.key not in _ADDED_LATER:
                    self._losses += [(key, owners[key], option) for key in wanted if key in owners]
                self.keys[option] = tuple(key for key in wanted if key not in owners)
                owners |= dict.fromkeys(self.keys[option], option)

    def clashes(self, lines: Mapping[Option[Any], int]) -> Iterator[tuple[int, str]]:
        """Yield each clash with its line in the file."""
        for key, winner, loser in self._losses:
            first, last = sorted((winner, loser), key=lambda each: self._line(each, lines))
            where = f"on line {lines[first]}" if first in self._chosen else "by default"
            clash = f"{key} is also {_named(first, beside=last)} {where}"
            yield lines[last], f"{clash}; using it for {_named(winner, beside=last)}"
        for option, keys in self.keys.items():
            for key in filter(RESERVED.__contains__, self._wanted(option)):
                if key in _KEPT:
                    why = f"is kept for {_KEPT[key]}; not using it"
                    yield lines[option], f"{key} {why} for {option.key}"
                elif key in keys:
                    yield lines[option], f"{key} is also {RESERVED[key]}; using it for {option.key}"

    def _line(self, option: Keys, lines: Mapping[Option[Any], int]) -> int:
        return lines[option] if option in self._chosen else 0

    def _precedence(self, option: Keys) -> tuple[bool, int]:
        return option not in self._chosen, _COST_OF_A_SLIP.get(option.key, 0)

    def _wanted(self, option: Keys) -> tuple[str, ...]:
        if option in self._chosen:
            return tuple(self._chosen[option])
        if option is BLOCKS_KEYS["solo"]["hold"] and self._chosen_for_a_lone_player():
            return tuple(key for key in option.default if key != HOLD_OR_DROP_KEY)
        if option.key in _YIELDING:
            others = [*rivals_of(option), *BLOCKS_KEYS["player1"].values()]
            taken = {key for other in others for key in self._chosen.get(other, ())}
            return tuple(key for key in option.default if key not in taken)
        return option.default

    def _chosen_for_a_lone_player(self) -> bool:
        options = [*BLOCKS_KEYS["solo"].values(), *BLOCKS_KEYS["player1"].values()]
        return any(HOLD_OR_DROP_KEY in self._chosen.get(option, ()) for option in options)


def _named(option: Keys, beside: Keys) -> str:
    same_place = option.section == beside.section
    return option.key if same_place else f"{option.key} under [{option.section}]"
