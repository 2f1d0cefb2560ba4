"""From all the keys of a rule set to the engine's `Rules`."""

import hashlib
import json
from typing import Final

from tilecade.blocks.engine import controls
from tilecade.blocks.engine.controls import MILLISECOND, REPEAT_FRAME
from tilecade.blocks.engine.pieces import LETTERS
from tilecade.blocks.engine.rules import NO_LIMIT, PLAYERS, Rules
from tilecade.blocks.rules.amounts import (
    PIECE_LETTERS,
    WIDTHS,
    choice,
    frames,
    row_time,
    seconds,
    steps,
    word_of,
)
from tilecade.blocks.rules.mode_reader import check_changes
from tilecade.blocks.rules.piece_reader import read_pieces
from tilecade.blocks.rules.score_reader import HIGHEST_LEVEL, read_levels, read_scoring
from tilecade.text import plain
from tilecade.textfiles.values import Table, Value

HEIGHTS: Final = range(4, 33)
MOST_PREVIEWS: Final = 5
LOOKS: Final = ("modern", "league", "retro", "master", "hades", "butterfly", "matrix")
COLOURS: Final = (
    *("red", "rust", "orange", "yellow", "green", "teal", "cyan"),
    *("blue", "purple", "pink", "brown", "slate", "stone"),
)

_KEYS: Final = (
    *("about", "width", "height", "hidden_rows", "previews", "hold", "ghost", "actions"),
    *("without_modes", "mode", "pieces", "piece", "turning", "kicks", "gravity", "delays"),
    *("soft_drop", "handling", "levels", "score", "grades", "attack", "garbage", "losing", "look"),
)
_ACTIONS: Final = {
    "soft drop": controls.DOWN,
    "hard drop": controls.DROP,
    "rotate": controls.ROTATE,
    "rotate back": controls.ROTATE_BACK,
    "half turn": controls.HALF_TURN,
}
_INITIAL_ACTIONS: Final = {"player": PLAYERS, "off": 0, "on": 1, "turn": 0}
_NOT_PLAY: Final = ("name", "about", "definition", "digest", "look", "colours", "without_modes")


def read_rules(name: str, document: Value) -> Rules:
    """`document` has every key. May raise Mistake."""
    table = document.table(_KEYS)
    rules = Rules()
    rules.name = name
    rules.about = plain(table.optional("about", "").text())
    rules.without_modes = tuple(each.text().lower() for each in table["without_modes"].items())
    for _, changes in table.optional("mode", {}).entries():
        check_changes(changes)
    _read_field(rules, table)
    _read_actions(rules, table)
    read_pieces(rules, table)
    read_levels(rules, table["levels"])
    read_scoring(rules, table)
    for key, read in _SECTIONS.items():
        read(rules, table[key])
    rules.definition = json.dumps(document.raw, separators=(",", ":"), default=str)
    rules.digest = _digest(rules)
    return rules


def play_values(rules: Rules) -> dict[str, object]:
    """Return all of a rule set that has an effect on play."""
    fields = (name for name in dir(Rules) if not name.startswith("_") and name not in _NOT_PLAY)
    values = {name: getattr(rules, name) for name in fields}
    return {name: value for name, value in values.items() if not callable(value)}


def _digest(rules: Rules) -> str:
    """A value that a later version adds starts at its default, and so changes no digest."""
    plainest = play_values(Rules())
    changed = {name: value for name, value in play_values(rules).items() if value != plainest[name]}
    return hashlib.sha256(json.dumps(changed, sort_keys=True).encode()).hexdigest()[:16]


def _read_field(rules: Rules, table: Table) -> None:
    rules.width = table["width"].number(WIDTHS[0], WIDTHS[-1])
    rules.visible = table["height"].number(HEIGHTS[0], HEIGHTS[-1])
    rules.height = rules.visible + table["hidden_rows"].number(0, HEIGHTS[-1])
    rules.previews = table["previews"].number(0, MOST_PREVIEWS)
    ghost = table["ghost"]
    if type(ghost.raw) is int:
        rules.ghost_below = ghost.number(0, HIGHEST_LEVEL)
    else:
        rules.ghost_below = NO_LIMIT if ghost.flag() else 0


def _read_actions(rules: Rules, table: Table) -> None:
    actions = {_ACTIONS[choice(each, list(_ACTIONS))] for each in table["actions"].items()}
    if not actions & {controls.DOWN, controls.DROP}:
        raise table["actions"].mistake("actions must have 'soft drop', 'hard drop' or both")
    rules.has_hold = table["hold"].flag()
    actions |= {controls.LEFT, controls.RIGHT, *([controls.HOLD] if rules.has_hold else [])}
    rules.actions = tuple(sorted(actions))


def _read_gravity(rules: Rules, value: Value) -> None:
    table = value.table(("speed", "faster", "first_wait"))
    rules.speeds = steps(table["speed"], row_time, rules.first_level)
    rules.percent_a_level = 100 - table["faster"].number(0, 90)
    rules.first_wait = frames(table["first_wait"])


def _read_delays(rules: Rules, value: Value) -> None:
    table = value.table(("lock", "lock_resets", "entry", "clear", "clear_beat"))
    rules.lock_frames = frames(table["lock"], 60)
    resets = table["lock_resets"].number(0, 1000)
    rules.lock_resets = resets if rules.lock_frames else 0
    rules.entry_delays = () if _is_players(table["entry"]) else steps(table["entry"], frames)
    rules.clear_delay = PLAYERS if _is_players(table["clear"]) else frames(table["clear"])
    rules.clear_beat = frames(table["clear_beat"], 1)


def _read_soft_drop(rules: Rules, value: Value) -> None:
    table = value.table(("speed", "steps", "waits", "locks", "strict"))
    speed = table["speed"]
    if _is_players(speed):
        rules.soft_drop_factor = PLAYERS
    elif type(speed.raw) is int:
        rules.soft_drop_factor = speed.number(1, 1000)
    else:
        rules.soft_drop_frames = max(1, frames(speed, 1))
    rules.down_steps = table["steps"].flag()
    rules.down_waits = table["waits"].flag()
    rules.down_locks = table["locks"].flag()
    rules.down_is_strict = table["strict"].flag()


def _read_handling(rules: Rules, value: Value) -> None:
    table = value.table(("das", "arr", "shared_charge", "turns_first", "initial"))
    rules.das, rules.arr = (
        PLAYERS if _is_players(each) else round(seconds(each, 1) * 1000 * MILLISECOND)
        for each in (table["das"], table["arr"])
    )
    rules.shared_charge = table["shared_charge"].flag()
    if rules.shared_charge and min(rules.das, rules.arr) < REPEAT_FRAME:
        raise value.mistake("with shared_charge, das and arr must be fixed, at a frame or more")
    rules.turns_first = table["turns_first"].flag()
    initial = choice(table["initial"], list(_INITIAL_ACTIONS))
    rules.initial_actions, rules.initial_turn = _INITIAL_ACTIONS[initial], initial == "turn"


def _read_garbage(rules: Rules, value: Value) -> None:
    table = value.table(("delay", "cancels", "clears_hold_it", "most_a_piece", "messiness"))
    rules.garbage_delay = frames(table["delay"], 60)
    rules.cancels = table["cancels"].flag()
    rules.clears_hold_garbage = table["clears_hold_it"].flag()
    rules.most_rows_rising = table["most_a_piece"].number(0, 100) or NO_LIMIT
    messiness = table["messiness"]
    rules.messiness = PLAYERS if _is_players(messiness) else messiness.number(0, 100)


def _read_losing(rules: Rules, value: Value) -> None:
    table = value.table(("no_room", "lock_out", "top_row", "open_top", "ends_match"))
    rules.spawns_blindly = choice(table["no_room"], ("at once", "on locking")) == "on locking"
    rules.lock_out = table["lock_out"].flag()
    rules.top_row_loses = table["top_row"].flag()
    rules.open_top = table["open_top"].flag()
    rules.first_loss_ends = table["ends_match"].flag()


def _read_look(rules: Rules, value: Value) -> None:
    table = value.table(("style", "colours"))
    rules.look = choice(table["style"], LOOKS)
    colours = table["colours"].table(list(PIECE_LETTERS.lower()))
    by_kind = {LETTERS.index(key.upper()): choice(each, COLOURS) for key, each in colours.items()}
    rules.colours = tuple(sorted(by_kind.items()))


def _is_players(value: Value) -> bool:
    return word_of(value) == "player"


_SECTIONS: Final = {
    "gravity": _read_gravity,
    "delays": _read_delays,
    "soft_drop": _read_soft_drop,
    "handling": _read_handling,
    "garbage": _read_garbage,
    "losing": _read_losing,
    "look": _read_look,
}
