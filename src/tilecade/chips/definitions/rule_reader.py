"""Reading a rule: `EVENT [by WORD] [with WORD] [without WORD]: ACTION, ACTION, ...`."""

import re
from collections.abc import Sequence
from itertools import islice
from typing import Final, NamedTuple

from tilecade.chips.definitions.names import Mention, Use, canonical, fault_in, read_word
from tilecade.chips.definitions.thing import DIRECTIONS, Action, Rule, Sort
from tilecade.textfiles.mistakes import Mistake, near_miss, quoted
from tilecade.textfiles.values import Value

SOUNDS: Final = ("chip", "item", "door", "socket", "thief", "button", "clear", "raise", "trap")

_MOST_ACTIONS: Final = 8
_MOST_WORDS: Final = 100  # in a part of a rule: more than an event and the longest names take
_MOST_PERIOD: Final = 65535
_MOST_SECONDS: Final = 999
_TILE_EVENTS: Final = ("enter", "leave", "bump")
_EVENTS: Final = (*_TILE_EVENTS, "signal", "every")
_CONDITIONS: Final = ("by", "with", "without")

# The verbs, by what follows them: nothing, one of a few words, or a name.
_BARE: Final = ("destroy", "burn", "drown", "explode", "chip", "win")
_CHOICES: Final = {
    "turn": ("left", "right", "back"),
    "face": DIRECTIONS,
    "press": ("green", "blue", "red"),
    "sound": SOUNDS,
}
_NAMING: Final = {"become": Use.TILE, "morph": Use.CREATURE, "give": Use.ITEM, "take": Use.ITEM}
_VERBS: Final = (*_BARE, *_CHOICES, *_NAMING, "spawn", "time", "send")

_WORD: Final = re.compile(r"\S+")
_CLAUSE: Final = re.compile(r"[^,\s][^,]*")
_NUMBER: Final = re.compile(r"[+-]?[0-9]{1,9}")


class _Word(NamedTuple):
    text: str
    offset: int


def read_rule(value: Value, sort: Sort, mentions: list[Mention]) -> Rule:
    """The names that it uses are added to `mentions`."""
    return _RuleReader(value, sort, mentions).read()


class _RuleReader:
    def __init__(self, value: Value, sort: Sort, mentions: list[Mention]) -> None:
        self._value = value
        self._text = value.text()
        self._is_creature = sort is Sort.CREATURE
        self._mentions = mentions

    def read(self) -> Rule:
        colon = self._text.find(":")
        head = self._words(0, max(0, colon))
        if not head:
            raise self._value.mistake("a rule should be like 'enter: destroy': EVENT: ACTION, ...")
        (event, *detail), conditions = self._split(head)
        self._check_event(event, detail)
        return Rule(
            event=event.text,
            signal=self._signal(event, detail, Use.HEARD) if event.text == "signal" else "",
            period=self._period(event, detail) if event.text == "every" else 0,
            needs=tuple(conditions[key] for key in ("by", "with") if key in conditions),
            lacks=(conditions["without"],) if "without" in conditions else (),
            actions=self._actions(event.text, colon),
        )

    def _words(self, start: int, end: int) -> list[_Word]:
        found = islice(_WORD.finditer(self._text, start, end), _MOST_WORDS + 1)
        words = [_Word(each[0].lower(), each.start()) for each in found]
        if len(words) > _MOST_WORDS:
            raise self._mistake(words[0], "this part of the rule has far too many words")
        return words

    def _split(self, head: list[_Word]) -> tuple[list[_Word], dict[str, str]]:
        """Return the event's words, and the word of each condition."""
        parts = [head[:1]]
        for word in head[1:]:
            if word.text in _CONDITIONS:
                parts.append([])
            parts[-1].append(word)
        conditions: dict[str, str] = {}
        for key, *rest in parts[1:]:
            if key.text in conditions:
                raise self._mistake(key, f"a rule may have only one {key.text!r}")
            if any(_CONDITIONS.index(each) > _CONDITIONS.index(key.text) for each in conditions):
                raise self._mistake(key, "conditions go in the order by, with, without")
            conditions[key.text] = self._asked_word(key, rest, Use.WORD)
        return parts[0], conditions

    def _check_event(self, event: _Word, detail: list[_Word]) -> None:
        if event.text not in _EVENTS:
            raise self._unknown("event", event, _EVENTS)
        if event.text in _TILE_EVENTS:
            if self._is_creature:
                cause = f"{event.text!r} is an event of tiles; a creature has 'signal' and 'every'"
                raise self._mistake(event, cause)
            if detail:
                cause = f"{event.text!r} should be followed by 'by', 'with', 'without' or a colon"
                raise self._mistake(detail[0], f"{cause}, not {quoted(detail[0].text)}")

    def _period(self, event: _Word, detail: list[_Word]) -> int:
        text = _joined(detail)
        if not (_NUMBER.fullmatch(text) and 1 <= int(text) <= _MOST_PERIOD):
            cause = f"'every' should be followed by a number of ticks, from 1 to {_MOST_PERIOD}"
            raise self._mistake(detail[0] if detail else event, cause)
        return int(text)

    def _actions(self, event: str, colon: int) -> tuple[Action, ...]:
        actions: list[Action] = []
        for clause in _CLAUSE.finditer(self._text, colon + 1):
            verb, *rest = self._words(*clause.span())
            if len(actions) == _MOST_ACTIONS:
                raise self._mistake(verb, f"a rule may have {_MOST_ACTIONS} actions at most")
            if verb.text == "spawn" and any(action.verb == "spawn" for action in actions):
                raise self._mistake(verb, "a rule may have only one 'spawn'")
            if verb.text in ("become", "spawn") and self._is_creature:
                raise self._mistake(verb, f"{verb.text!r} cannot be in a creature's rules")
            if verb.text == "press" and event != "enter":
                raise self._mistake(verb, "'press' can be only in an 'enter' rule")
            actions.append(self._action(verb, rest))
        if not actions:
            raise self._value.mistake("this rule has no action after its colon", colon)
        return tuple(actions)

    def _action(self, verb: _Word, rest: list[_Word]) -> Action:
        if verb.text in _BARE:
            if rest:
                cause = f"{verb.text!r} takes nothing after it; put a comma between actions"
                raise self._mistake(rest[0], cause)
            return Action(verb.text)
        if verb.text in _CHOICES:
            return Action(verb.text, self._choice(verb, rest, _CHOICES[verb.text]))
        if verb.text == "take" and rest and rest[0].text == "all":
            return Action("take all", self._asked_word(rest[0], rest[1:], Use.ITEM_WORD))
        if verb.text in _NAMING:
            return Action(verb.text, self._name(verb, rest, _NAMING[verb.text]))
        if verb.text == "spawn":
            if len(rest) < 2 or rest[-1].text not in DIRECTIONS:
                cause = "'spawn' needs a creature and a direction, as in 'spawn bug north'"
                raise self._mistake(verb, cause)
            return Action("spawn", self._name(verb, rest[:-1], Use.SPAWNED), rest[-1].text)
        if verb.text == "time":
            return Action("time", f"{self._seconds(verb, rest):+}")
        if verb.text == "send":
            return Action("send", self._signal(verb, rest, Use.SENT))
        raise self._unknown("action", verb, _VERBS)

    def _choice(self, verb: _Word, rest: list[_Word], choices: Sequence[str]) -> str:
        if (choice := _joined(rest)) not in choices:
            cause = f"{verb.text!r} should be followed by {' or '.join(map(repr, choices))}"
            raise self._mistake(verb, f"{cause}, not {quoted(choice)}" if rest else cause)
        return choice

    def _seconds(self, verb: _Word, rest: list[_Word]) -> int:
        text = "".join(word.text for word in rest)
        if not (_NUMBER.fullmatch(text) and text[0] in "+-" and abs(int(text)) <= _MOST_SECONDS):
            cause = f"'time' should be followed by + or -, and up to {_MOST_SECONDS} seconds"
            raise self._mistake(verb, cause)
        return int(text)

    def _signal(self, before: _Word, words: list[_Word], use: Use) -> str:
        name = self._name(before, words, use)
        if fault := fault_in(name):
            raise self._mistake(words[0], fault)
        return name

    def _asked_word(self, before: _Word, words: list[_Word], use: Use) -> str:
        return read_word(self._name(before, words, use), self._value, words[0].offset)

    def _name(self, before: _Word, words: list[_Word], use: Use) -> str:
        if not words:
            raise self._mistake(before, f"{before.text!r} should be followed by a name")
        name = canonical(_joined(words))
        self._mentions.append(Mention(use, name, self._value, words[0].offset))
        return name

    def _unknown(self, what: str, word: _Word, known: Sequence[str]) -> Mistake:
        advice = near_miss(word.text, known) or f"; the {what}s are {', '.join(known)}"
        return self._mistake(word, f"unknown {what} {quoted(word.text)}{advice}")

    def _mistake(self, word: _Word, cause: str) -> Mistake:
        return self._value.mistake(cause, word.offset)


def _joined(words: list[_Word]) -> str:
    return " ".join(word.text for word in words)
