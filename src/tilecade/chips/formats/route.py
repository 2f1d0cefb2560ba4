"""SuperCC's route files: one JSON object of strings, and a name that says the level."""

import json
import re
import unicodedata
from collections.abc import Sequence

from tilecade.chips.errors import FormatError
from tilecade.chips.model.level import Level, Ruleset
from tilecade.chips.model.route import CLICKS, FIRST_FORCES, KEYS, STEPPINGS, Route, Start
from tilecade.textfiles.encoding import decode
from tilecade.textfiles.mistakes import quoted

SUFFIXES = (".json", ".route")
MOST_UNITS = 500_000

_NO_MOVE = re.compile(f"[^{re.escape(''.join(KEYS))}{CLICKS}]")
_SEED = re.compile(r"[-+]?[0-9]{1,20}")
_NAME = re.compile(r"(?:([0-9]{1,9})(?:[_ .-]|$))?(.*?)(?:-(?:MS|LYNX).*)?", re.I | re.S)
_RULES = [ruleset.value for ruleset in Ruleset]


def is_route(start: bytes) -> bool:
    return decode(start).text.lstrip().startswith("{")


def decode_route(data: bytes) -> Route:
    text, encoding = decode(data)
    fields = _fields(unicodedata.normalize("NFC", text))  # most clicks are accented letters
    if "Encode" not in fields and encoding in ("utf_8", "cp1252") and data.lstrip()[:1] == b"{":
        fields = _fields(data.decode("latin-1"))  # as SuperCC then reads it
    if _text(fields, "Rule", "MS").upper() == "STEAM":
        raise FormatError("it is a route for the Steam rules, which tilecade does not play")
    ruleset = Ruleset(_RULES[_choice(fields, "Rule", _RULES, "MS")])
    moves, seed = _text(fields, "Moves"), _text(fields, "Seed")
    if len(moves) > MOST_UNITS:
        raise FormatError(f"it has over {MOST_UNITS:,} moves and waits, the limit")
    if stray := _NO_MOVE.search(moves):
        raise FormatError(
            f"character {stray.start() + 1} of Moves, {quoted(stray[0])}, is no move;"
            " a route has u, l, d, r, - for a wait, diagonal arrows and clicks"
        )
    if not _SEED.fullmatch(seed):
        raise FormatError(f"Seed should be a whole number, not {quoted(seed)}")
    step = _choice(fields, "Step", STEPPINGS)
    force = _choice(fields, "Initial Slide", FIRST_FORCES, "UP") if ruleset is Ruleset.LYNX else 0
    return Route(Start(ruleset, int(seed) & 0x7FFFFFFF, step, force), moves)


def encode_route(route: Route) -> bytes:
    ruleset, seed, step, force = route.start
    fields = {
        "Moves": route.moves,
        "Seed": str(seed & 0x7FFFFFFF),
        "Step": STEPPINGS[step & 7].upper(),
        "Rule": ruleset.name,
        "Encode": "UTF-8",
        "Initial Slide": FIRST_FORCES[force & 3].upper() if ruleset is Ruleset.LYNX else "UP",
    }
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode()


def file_name(level: Level, ruleset: Ruleset) -> str:
    title = re.sub(r"[^A-Za-z0-9 ]", "", level.title)[:100]
    return f"{level.number}_{title}-{ruleset.name}.json"


def level_named(stem: str, levels: Sequence[Level]) -> Level:
    """Find the level of a file such as 137_Thief Street-MS. Its title outweighs its number."""
    parts = _NAME.fullmatch(stem)
    assert parts
    number, title = int(parts[1] or -1), _bare(parts[2])
    numbered = [level for level in levels if level.number == number]
    titled = [level for level in levels if title and _bare(level.title) == title]
    if found := [level for level in numbered if level in titled] or titled[: len(titled) == 1]:
        return found[0]
    if numbered:
        return numbered[0]
    if parts[1]:
        raise FormatError(f"its name says level {number}, which the pack does not have")
    raise FormatError("its name does not begin with a level's number")


def _bare(title: str) -> str:
    return re.sub(r"[^a-z0-9]", "", title.lower())


def _fields(text: str) -> dict[str, object]:
    try:
        fields = json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise FormatError(f"it is not whole JSON, at {place}: {error.msg.lower()}") from error
    except RecursionError as error:
        raise FormatError("it is nested too deeply to be a route") from error
    if not isinstance(fields, dict):
        raise FormatError("it is JSON, but not a route")
    return fields


def _text(fields: dict[str, object], key: str, default: str | None = None) -> str:
    if key not in fields and default is None:
        raise FormatError(f"it has no {key}, which a route needs")
    if not isinstance(value := fields.get(key, default), str):
        raise FormatError(f"{key} should be text in quotes")
    return value.strip(" \t\r\n")


def _choice(
    fields: dict[str, object], key: str, choices: Sequence[str], default: str | None = None
) -> int:
    if (value := _text(fields, key, default)).lower() not in choices:
        names = ", ".join(map(str.upper, choices))
        raise FormatError(f"{key} should be one of {names}, not {quoted(value)}")
    return choices.index(value.lower())
