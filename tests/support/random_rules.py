"""Rules files made at random. Every key varies, to its extremes too, and every file loads."""

import json
import random
from itertools import permutations

from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.rules.reader import COLOURS, LOOKS
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.blocks.rules.shapes import SHAPES

PIECES = "IOTSZJL"
FACINGS = ("north", "east", "south", "west")
SPEEDS = ("60 s", "1 s", "0.8 s", "48 frames", "6 frames", "1 frame", "3 G", "0.001 ms", "instant")


def random_rules(seed):
    return rules_from(random_rules_text(seed), f"random {seed}")


def rules_from(text, name="mine"):
    return RULE_SETS.from_text(name, text.encode())


def random_rules_text(seed):
    """Some files change a few keys of a built-in rule set, and some nearly all."""
    dice = _Dice(seed)
    share = dice.pick(0.15, 0.5, 0.9, 1)
    keys = {"like": dice.pick(*RULE_SETS.built_in_paths)}
    for key, value in {**_field(dice), **_pieces(dice), **_timing(dice), **_worth(dice)}.items():
        if key == "kicks" or key in _WHOLE_TABLES:
            if key == "kicks" or dice.random() < share:
                keys[key] = value
        elif isinstance(value, dict):
            keys[key] = {name: each for name, each in value.items() if dice.random() < share}
        elif dice.random() < max(share, 0.6):
            keys[key] = value
    return "".join(f"{key} = {_toml(value)}\n" for key, value in keys.items())


_WHOLE_TABLES = ("handling", "levels", "grades")  # their keys depend on each other


class _Dice(random.Random):
    def pick(self, *options):
        return self.choice(options)

    def flag(self):
        return self.random() < 0.5

    def number(self, least, most, usual=None):
        """The ends come often."""
        within = self.randint(least, most if usual is None else usual)
        return self.pick(least, most, within, within, within, within)

    def frames(self, most, usual=30):
        return f"{self.pick(0, 1, 2, most, *[self.randint(0, usual)] * 6)} frames"

    def some(self, options):
        return [each for each in options if self.flag()]

    def steps(self, value, highest):
        if self.flag():
            return value()
        return {str(self.randint(0, highest)): value() for _ in range(self.randint(1, 4))}

    def by_rows(self, most):
        return [self.number(0, most) for _ in range(5)]


def _toml(value):
    if isinstance(value, dict):
        pairs = (f"{json.dumps(key)} = {_toml(each)}" for key, each in value.items())
        return "{" + ", ".join(pairs) + "}"
    return json.dumps(value)


def _field(dice):
    drops = dice.pick(["soft drop"], ["hard drop"], *[["soft drop", "hard drop"]] * 2)
    turns = ["rotate", "rotate back", "half turn"]
    return {
        "about": dice.pick("", "Made at random.", "A long line about it. " * 8),
        "width": dice.number(4, 16),
        "height": dice.number(4, 32),
        "hidden_rows": dice.pick(0, 1, 2, dice.number(0, 32), dice.number(0, 32)),
        "previews": dice.number(0, 5),
        "hold": dice.flag(),
        "ghost": dice.pick(True, False, dice.number(0, 9999, 5)),
        "actions": drops + dice.pick(turns, dice.some(turns)),
        "without_modes": dice.pick([], [], dice.some(["endless", "sprint", "ultra", "dig"])),
        "look": {
            "style": dice.choice(LOOKS),
            "colours": {letter: dice.choice(COLOURS) for letter in dice.some(PIECES)},
        },
    }


def _pieces(dice):
    return {
        "pieces": {
            "use": dice.pick(PIECES, PIECES, "".join(dice.sample(PIECES, dice.randint(1, 7)))),
            "randomiser": dice.pick("bag", "uniform", "no repeat", "reroll", "history"),
            "appear": dice.pick("above", "inside"),
            "fall_at_once": dice.flag(),
        },
        "piece": {letter: _piece(dice, LETTERS.index(letter)) for letter in PIECES},
        "turning": {
            "kicks": dice.random() < 0.8,
            "centre_column": "".join(dice.pick([], dice.some(PIECES))),
            "spins": dice.pick("none", "t", "all mini", "all", "all mini+", "all+"),
            "late_kick": dice.pick("any", "flat", "none"),
        },
        "kicks": {"near": _kicks(dice, 1), "far": _kicks(dice, 3)},
    }


def _piece(dice, kind):
    size = dice.randint(max(max(x, y) for x, y, _ in SHAPES[kind][0]) + 1, 4)
    return {
        "shapes": [_picture(dice, kind, size) for _ in range(dice.pick(1, 1, 2, 4))],
        "orientations": dice.pick(1, 2, 4, 4, 4),
        "shift": [dice.pick(0, 0, 0, -1, 1, dice.number(-32, 32)) for _ in "xy"],
        "kicks": dice.pick("none", "srs", "srs i", "near", "far", "far"),
    }


def _picture(dice, kind, size):
    """The piece faces any way, anywhere in its box."""
    columns, rows, _ = zip(*dice.choice(SHAPES[kind]), strict=True)
    right, up = (dice.randint(-min(each), size - 1 - max(each)) for each in (columns, rows))
    cells = {(x + right, y + up) for x, y in zip(columns, rows, strict=True)}
    lines = ("".join(".#"[(x, y) in cells] for x in range(size)) for y in reversed(range(size)))
    return "/".join(lines)


def _kicks(dice, longest):
    turns = ["any", *dice.some([f"{before}_{after}" for before, after in permutations(FACINGS, 2)])]
    return {
        turn: [[dice.randint(-longest, longest) for _ in "xy"] for _ in range(dice.number(0, 7))]
        for turn in turns
    }


def _timing(dice):
    shared_charge = dice.random() < 0.25
    repeats = ["1 frame", "6 frames", "16 frames", "1 s"]
    repeats += [] if shared_charge else ["player", "player", 0, "5 ms"]
    return {
        "gravity": {
            "speed": dice.steps(lambda: dice.choice(SPEEDS), 20),
            "faster": dice.number(0, 90),
            "first_wait": dice.frames(600),
        },
        "delays": {
            "lock": dice.pick(0, "30 frames", dice.frames(3600)),
            "lock_resets": dice.pick(0, 1, 15, dice.number(0, 1000)),
            "entry": dice.pick("player", dice.steps(lambda: dice.frames(600), 20)),
            "clear": dice.pick("player", dice.frames(600)),
            "clear_beat": dice.frames(60, 4),
        },
        "soft_drop": {
            "speed": dice.pick("player", dice.number(1, 1000, 40), dice.frames(60, 4)),
            **{key: dice.flag() for key in ("steps", "waits", "locks", "strict")},
        },
        "handling": {
            "das": dice.choice(repeats),
            "arr": dice.choice(repeats),
            "shared_charge": shared_charge,
            "turns_first": dice.flag(),
            "initial": dice.pick("player", "off", "on", "turn"),
        },
        "losing": {
            "no_room": dice.pick("at once", "on locking"),
            **{key: dice.flag() for key in ("lock_out", "top_row", "open_top", "ends_match")},
        },
    }


def _worth(dice):
    def attack():
        return dice.number(0, 40, 5)

    return {
        "levels": {
            "first": dice.pick(0, 1),
            "starts": dice.pick(dice.number(1, 100), [dice.number(1, 9999) for _ in range(3)]),
            "last": dice.pick(0, 0, dice.number(2, 9999, 30)),
            "rise": dice.pick("rows", "rows, late", "pieces"),
            "rows": dice.number(1, 1000, 10),
        },
        "score": {
            "formula": dice.pick("table", "arcade"),
            **{key: dice.by_rows(100_000) for key in ("rows", "mini", "spin", "perfect")},
            **{key: dice.number(0, 100_000) for key in ("combo", "perfect_back_to_back_quad")},
            **{key: dice.number(0, 1000) for key in ("soft_drop", "hard_drop")},
            "back_to_back_percent": dice.number(0, 1000),
            "level": dice.pick("before", "after"),
        },
        "grades": {
            "by_score": {str(dice.number(0, 10**9 - 1, 5000)): name for name in dice.some("CBA")},
            "top": dice.pick("", "GM", "BEST"),
            "checks": [[dice.number(1, 9999, 9), dice.number(0, 10**9, 900), "4:15"]],
        },
        "attack": {
            **{key: dice.by_rows(dice.pick(4, 40)) for key in ("rows", "mini", "spin")},
            **{key: attack() for key in ("back_to_back", "grey_bonus", "perfect")},
            **{key: dice.steps(attack, 10) for key in ("combo", "combo_least")},
            "combo_percent": dice.number(0, 100),
            "perfect_is_extra": dice.flag(),
            "surge_from": dice.number(0, 100, 4),
        },
        "garbage": {
            "delay": dice.frames(3600),
            "cancels": dice.flag(),
            "clears_hold_it": dice.flag(),
            "most_a_piece": dice.number(0, 100, 10),
            "messiness": dice.pick("player", dice.number(0, 100)),
        },
    }
