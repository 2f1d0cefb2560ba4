"""DAC, a few lines of text that name a DAT and say how to play it."""

import re
from dataclasses import dataclass
from pathlib import PureWindowsPath

from tilecade.chips.errors import FormatError
from tilecade.chips.model.level import Ruleset
from tilecade.textfiles.encoding import decode

_NAMES = ("file", "ruleset", "lastlevel", "usepasswords", "fixlynx", "fileinsetsdir", "messages")
_SETTING = re.compile(rf"({'|'.join(_NAMES)})\s*=(.*)", re.IGNORECASE | re.ASCII)
_END_OF_TEXT = re.compile("[\0\x1a]")  # padding, and the mark that DOS editors add
_MOST_QUOTED = 40
_HIGHEST_LEVEL = 0xFFFF


@dataclass(frozen=True, kw_only=True)
class Dac:
    file: str
    ruleset: Ruleset | None = None  # None leaves it to the DAT
    last_level: int | None = None
    use_passwords: bool = True
    fix_lynx: bool = False
    file_in_sets_folder: bool = False

    @property
    def paths(self) -> list[str]:
        """What `file` may mean: Tile World 2 takes all of it, and 1.3 its first word."""
        without_remark = re.split(r"\s[#;]", self.file, maxsplit=1)[0].rstrip()
        return list(dict.fromkeys([self.file, without_remark, *self.file.split()[:1]]))

    @property
    def file_names(self) -> list[str]:
        return [PureWindowsPath(path).name for path in self.paths]


def is_dac(data: bytes) -> bool:
    return any(_SETTING.match(line) for _, line in _lines(data))


def decode_dac(data: bytes) -> Dac:
    settings: dict[str, str] = {}
    for number, line in _lines(data):
        setting = _SETTING.match(line)
        if not setting:
            raise FormatError(
                f"line {number}: {line[:_MOST_QUOTED]!r} should be NAME=VALUE, "
                f"with one of the names {', '.join(_NAMES)}"
            )
        name, value = setting[1].lower(), setting[2].strip()
        if name != "file":  # a remark may follow a one-word value
            value = re.split(r"(?<=.)[\s#;]", value.lower(), maxsplit=1)[0]
        value = value.strip('"') or value
        if wanted := _wanted_instead(name, value):
            raise FormatError(
                f"line {number}: {name} should be {wanted}, not {value[:_MOST_QUOTED]!r}"
            )
        settings[name] = value
    if "file" not in settings:
        raise FormatError("it has no file= line to name its DAT")
    return Dac(
        file=settings["file"],
        ruleset=Ruleset(settings["ruleset"]) if "ruleset" in settings else None,
        last_level=min(int(settings.get("lastlevel", 0)), _HIGHEST_LEVEL) or None,
        use_passwords=_is_yes(settings.get("usepasswords", "y")),
        fix_lynx=_is_yes(settings.get("fixlynx", "n")),
        file_in_sets_folder=_is_yes(settings.get("fileinsetsdir", "n")),
    )


def _lines(data: bytes) -> list[tuple[int, str]]:
    """Return those that are neither blank nor comments, with their numbers."""
    text = _END_OF_TEXT.split(decode(data).text, maxsplit=1)[0]
    line_end = "\n" if "\n" in text.rstrip() else "\r"
    lines = enumerate((line.strip() for line in text.split(line_end)), 1)
    return [(number, line) for number, line in lines if line and line[0] not in "#;"]


def _wanted_instead(name: str, value: str) -> str:
    match name:
        case "file" | "messages":
            return "" if value else "a file's name"
        case "ruleset":
            return "" if value in ("ms", "lynx") else "ms or lynx"
        case "lastlevel":
            return "" if re.fullmatch(r"\+?0{0,250}[1-9][0-9]{0,9}", value) else "a level's number"
        case _:
            return "" if value else "y or n"


def _is_yes(value: str) -> bool:
    return not value.startswith("n")
