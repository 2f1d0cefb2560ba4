"""Random packs with definitions. Each is valid, and together they use every word of the form."""

import json

from tests.support.own_things import HEAD
from tilecade.chips.definitions.key_reader import FOOTINGS, MOVES, PACES
from tilecade.chips.definitions.rule_reader import SOUNDS
from tilecade.chips.definitions.thing import DIRECTIONS

_SIDE = 8
_OWN_TILES = ["moss", "gate", "pit", "pad", "vent"]
_OWN_ITEMS = ["coin", "charm"]
_KINDS = {"imp": "monster", "pup": "monster", "crate": "block", "hero": "player"}
_TRAITS = ["skates", "suction", "tank", "waterproof", "player", "red key", "odd"]
_WORDS = [*_TRAITS, *_KINDS, *_OWN_ITEMS, "monster", "block", "all chips"]
_CLASSIC_TILES = ["wall", "water", "chip", "socket", "exit", "ice", "teleport", "trap", "bomb"]
_CLASSIC_TILES += ["brown button", "red button", "green button", "toggle open", "force east"]
_TILES = [*_OWN_TILES, *_OWN_ITEMS, "floor", "wall", "teleport", "red key"]
_SPAWNED = ["imp", "pup", "crate", "block", "tank"]
_SIGNALS = ["ping", "pong"]
# It gives every word and signal both of its ends.
_ANCHOR = f"""
[creature.anchor]
traits = ["odd"]
rules = {json.dumps([f"signal {name}: send {name}" for name in _SIGNALS])}
"""


def random_pack_text(chance):
    """One level: a small, crowded room."""
    things = {f"tile.{name}": _tile(chance) for name in _OWN_TILES}
    things |= {f"item.{name}": _item(chance) for name in _OWN_ITEMS}
    things |= {f"creature.{name}": _creature(chance, kind) for name, kind in _KINDS.items()}
    things["tile.moss"] |= {"symbol": "§", "about": "Soft."}
    for classic in ("floor", "wall", "exit"):
        if chance.random() < 0.15:
            things[f"tile.{classic}"] = _tile(chance, may_be_like=False)
    if chance.random() < 0.2:
        things["creature.player"] = _creature(chance, "player", may_be_like=False)
    tables = [
        f"[{name}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
        for name, keys in things.items()
    ]
    return HEAD + _ANCHOR + "\n".join(tables) + _level(chance)


def _some(chance, choices, most):
    return chance.sample(choices, chance.randint(0, most))


def _sometimes(chance, **keys):
    return {key: value for key, value in keys.items() if chance.random() < 0.3}


def _tile(chance, may_be_like=True):
    events = ["enter", "enter", "leave", "bump", *_timed_events(chance)]
    return {"rules": _rules(chance, events, is_tile=True)} | _sometimes(
        chance,
        admits=_some(chance, _WORDS, 4),
        walls=_some(chance, DIRECTIONS, 2),
        ways=chance.sample(DIRECTIONS, chance.randint(1, 4)),
        footing=chance.choice(FOOTINGS),
        toggles=chance.choice(_TILES),
        **({"like": chance.choice(_CLASSIC_TILES)} if may_be_like else {}),
    )


def _item(chance):
    own = _sometimes(chance, traits=_some(chance, _TRAITS, 3), counted=True, like="skates")
    return _tile(chance, may_be_like=False) | own


def _creature(chance, kind, may_be_like=True):
    keys = {"kind": kind, "rules": _rules(chance, _timed_events(chance), is_tile=False)}
    keys |= _sometimes(chance, traits=_some(chance, _TRAITS, 3))
    if may_be_like:
        keys |= _sometimes(chance, like="teeth" if kind == "monster" else kind)
    if kind == "monster":
        keys |= {"moves": _some(chance, MOVES, 3), "pace": chance.choice(PACES)}
    if kind == "block":
        keys["pushers"] = _some(chance, ["player", "monster", "block", "odd"], 4)
    return keys | ({} if kind == "player" else _sometimes(chance, harmless=True))


def _timed_events(chance):
    return [f"signal {chance.choice(_SIGNALS)}", f"every {chance.choice([1, 3, 8, 25])}"]


def _rules(chance, events, is_tile):
    return [_rule(chance, event, is_tile) for event in _some(chance, events, len(events) // 2)]


def _rule(chance, event, is_tile):
    words = {key: chance.choice(_WORDS) for key in ("by", "with", "without")}
    conditions = "".join(f" {key} {word}" for key, word in words.items() if chance.random() < 0.15)
    actions = [
        f"turn {chance.choice(['left', 'right', 'back'])}",
        f"face {chance.choice(DIRECTIONS)}",
        f"morph {chance.choice([*_KINDS, 'player', 'block'])}",
        f"give {chance.choice([*_OWN_ITEMS, 'skates'])}",
        f"take {chance.choice(_OWN_ITEMS)}",
        f"take all {chance.choice(_OWN_ITEMS)}",
        f"time {chance.randint(-2, 3):+}",
        f"send {chance.choice(_SIGNALS)}",
        f"sound {chance.choice(SOUNDS)}",
        "chip",
    ]
    if chance.random() < 0.5:
        actions.append(chance.choice(["destroy", "burn", "drown", "explode", "win"]))
    if is_tile:
        actions += [f"become {name}" for name in chance.sample(_TILES, 3)]
        actions.append(f"spawn {chance.choice(_SPAWNED)} {chance.choice(DIRECTIONS)}")
    if event == "enter":
        actions += ["press green", "press blue", "press red"]
    return f"{event}{conditions}: {', '.join(chance.sample(actions, chance.randint(1, 4)))}"


def _level(chance):
    ground = ["floor"] * 14 + _CLASSIC_TILES + (_OWN_TILES + _OWN_ITEMS) * 2
    room = [(x, y) for y in range(_SIDE) for x in range(_SIDE)]
    stacks = [chance.choice(ground) for _ in room]
    machines = chance.sample(range(len(room)), 2)
    for index in machines:
        stacks[index] = "clone machine"
    traps = [index for index, name in enumerate(stacks) if name in ("trap", *_OWN_TILES)]
    player, *others = chance.sample([i for i in range(len(room)) if i not in machines], 9)
    stacks[player] = f"{chance.choice(['player', 'hero'])} on {stacks[player]}"
    for index in others + machines:
        name = chance.choice(["imp", "pup", "crate", "clone block", "tank"])
        stacks[index] = f"{name} {chance.choice(DIRECTIONS)} on {stacks[index]}"
    letters = {name: chr(0x100 + index) for index, name in enumerate(dict.fromkeys(stacks))}
    rows = ["".join(map(letters.get, stacks[y * _SIDE :][:_SIDE])) for y in range(_SIDE)]

    def wires(targets):
        return json.dumps([[spot, room[chance.choice(targets)]] for spot in room])

    return "\n".join(
        [
            "\n[[level]]",
            f"time = {chance.choice([0, 0, 5])}",
            f"traps = {wires(traps or machines)}",
            f"clones = {wires(machines)}",
            "map = '''",
            *rows,
            "'''\n[level.legend]",
            *(f'"{letter}" = "{name}"' for name, letter in letters.items()),
            "",
        ]
    )


def whole_state(game):
    """All that a Lynx game remembers between ticks."""
    creatures = [
        (
            (each.slot, each.kind, each.words, each.cell, each.facing, each.heading, each.behind),
            (each.speed, each.timer, each.just_teleported, each.turn_pending, each.alive),
            each.free,
        )
        for each in game.creatures
    ]
    return (
        (game.tick, game.time, game.time_limit, game.outcome, game.cause, game.over),
        (game.random, game.walker_high, game.walker_low, game.force_direction),
        (game.chips_needed, game.items[:], game.waiting, game.events[:]),
        (game.signals, game.toggle_pending, game.countdown),
        (game.may_override, game.stuck, game.player_stepped),
        (game.terrain[:], game.claimed[:], game.marked[:], game.census[:], creatures),
    )


def assert_consistent(game):
    """What a Lynx game keeps twice, for speed, must agree."""
    census = [0] * len(game.census)
    for slot, each in enumerate(game.creatures):
        assert each.slot == slot and 0 <= each.cell < len(census) and 0 <= each.behind <= 8
        assert not (each.alive and each.free)
        assert not (each.free and 0 < slot < game.lowest_vacancy)
        if each.alive:
            assert each.species.is_player == (slot == 0)
            census[each.cell] += slot and 2048 + slot
            assert not (each.dormant and each.behind)
    assert census == game.census
    words = game.player.words
    game.update_player_words()
    assert game.player.words == words
    assert all(0 <= count <= 255 for count in game.items)
    assert bool(game.time_limit) == bool(game.setting.time_limit)
