"""The blocks menu: choosing what to play."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from tilecade.blocks.bot.strengths import STRENGTHS, STRONGEST
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.mode import Mode
from tilecade.blocks.rules.mode_words import length_phrase
from tilecade.blocks.rules.modes import MODES, modes_of, of_length
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.bots.opponents import BotSeat
from tilecade.play.app import App
from tilecade.play.blocks.custom import CustomMenu
from tilecade.play.blocks.puzzles import first_screen
from tilecade.play.blocks.replays import ReplaysMenu
from tilecade.play.blocks.score_tables import Contest
from tilecade.play.blocks.scores import ScoresMenu
from tilecade.play.blocks.series import DEFAULT_NAMES, Series, remembered_name
from tilecade.play.network.join_options import JoinOptions
from tilecade.play.widgets.menu import Item, Menu, action, choice, cycled, text
from tilecade.play.widgets.text_entry import NameEntry, TextEntry
from tilecade.text import sentence

_SEATS = ("player1", "player2")
_SPEEDS = (None, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6)


class BlocksMenu(Menu):
    title = "Blocks"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        recall = app.database.recall
        self._names = {seat: remembered_name(app, seat) for seat in _SEATS}
        self._bot: int | None = None
        self._speed: float | None = None
        self._wanted_mode = recall("blocks.mode", "")  # it outlasts rules that lack it
        self._lengths: dict[str, int | str] = {}  # by the digest of a listed mode
        self._level = 0
        self._read_files(recall("blocks.rules", ""))

    def uncover(self) -> None:
        self._read_files(self._rules.name)

    def items(self) -> list[Item]:
        app, mode = self.app, self._mode
        goal = sentence(mode.about)
        level = choice("Level", str(self._level), self._next_level, "The speed to start at.")
        opponent = "player 2" if self._bot is None else f"bot, strength {self._bot}"
        against = choice("Against", opponent, self._next_opponent)
        seats = [
            action(DEFAULT_NAMES[seat], partial(self._ask_name, seat), "Change the name.", name)
            for seat, name in self._names.items()
        ]
        host = action("Host", self._host, "Open a match for up to eight on this network.")
        return [
            action("Start", self._start, goal),
            choice("Rules", self._rules.name, self._next_rules, self._rules.about),
            choice("Mode", self._listed.name, self._next_mode, goal),
            *([self._length_item()] if self._listed.lengths else []),
            *([level] if mode.chooses_level else []),
            *(
                [against, *(seats if self._bot is None else [self._speed_item(self._bot)])]
                if mode.is_versus
                else []
            ),
            action("Custom game", self._customise, "Change the rules, try them and save them."),
            text(),
            *([host] if app.platform.start_server else []),
            action("Join", self._join, "Find a match on this network."),
            text(),
            action("High scores", lambda: app.push(ScoresMenu(app, Contest.of(self._rules, mode)))),
            action("Replays", lambda: app.push(ReplaysMenu(app)), "Every game, newest first."),
        ]

    def _start(self) -> None:
        app, rules, mode = self.app, self._rules, self._mode
        app.database.remember("blocks.rules", rules.name)
        app.database.remember("blocks.mode", self._listed.name)
        if self._listed.lengths:
            app.database.remember(
                f"blocks.length.{self._listed.digest}", length_phrase(mode, mode.length)
            )
        level = self._level if mode.chooses_level else rules.first_level
        bot = BotSeat(self._bot, self._speed) if mode.is_versus and self._bot is not None else None
        app.push(first_screen(app, Series(rules, mode, level, bot=bot)))

    def _customise(self) -> None:
        def saved(rules: Rules) -> None:
            self._read_files(rules.name)

        self.app.push(CustomMenu(self.app, self._rules, self._listed.name, saved))

    def _host(self) -> None:
        from tilecade.play.network.start import HostMenu  # 25 ms, which `blocks play` is spared

        self.app.push(HostMenu(self.app, self._rules))

    def _join(self) -> None:
        if self.app.platform.tab:
            self.app.notify("To join a match, open the address that its lobby shows.")
            return
        from tilecade.play.network.start import JoinMenu  # 25 ms, which `blocks play` is spared

        self.app.push(JoinMenu(self.app, JoinOptions()))

    def _next_opponent(self, direction: int) -> None:
        self._bot = cycled([None, *range(STRONGEST + 1)], self._bot, direction)

    def _speed_item(self, strength: int) -> Item:
        def change(direction: int) -> None:
            self._speed = cycled(_SPEEDS, self._speed, direction)

        shown = f"{self._speed:g}" if self._speed else f"its own, {STRENGTHS[strength].speed:g}"
        return choice("Bot's speed", shown, change, "In pieces a second.")

    def _read_files(self, rules_name: str) -> None:
        (rule_sets, faults), (self._all_modes, more) = RULE_SETS.listing(), MODES.listing()
        self._rule_sets = [rules for rules in rule_sets if modes_of(rules, self._all_modes)]
        more += [f"The {r.name} rules have no mode." for r in rule_sets if r not in self._rule_sets]
        for problem in (*faults, *more):
            if problem not in self.app.problems:
                self.app.report(problem)
        named = (rules for rules in self._rule_sets if rules.name == rules_name)
        self._use(next(named, self._rule_sets[0]))

    def _use(self, rules: Rules) -> None:
        self._rules = rules
        self._modes = modes_of(rules, self._all_modes)
        self._use_mode(self._modes.get(self._wanted_mode) or next(iter(self._modes.values())))
        if self._level not in rules.start_levels:
            self._level = rules.first_level

    def _use_mode(self, listed: Mode) -> None:
        """`_listed` is the mode as its file has it, and `_mode` has the chosen length."""
        self._listed = self._mode = listed
        if listed.lengths:
            recalled = self.app.database.recall(f"blocks.length.{listed.digest}", "")
            with suppress(DefinitionError):
                self._mode = of_length(listed, self._lengths.get(listed.digest, recalled))

    def _next_rules(self, direction: int) -> None:
        self._use(cycled(self._rule_sets, self._rules, direction))
        self._level = self._rules.first_level

    def _next_mode(self, direction: int) -> None:
        self._use_mode(cycled(list(self._modes.values()), self._listed, direction))
        self._wanted_mode = self._listed.name

    def _length_item(self) -> Item:
        shown = length_phrase(self._mode, self._mode.length)
        item = choice("Length", shown, self._next_length, "Enter, to type any other.")
        return replace(item, choose=self._ask_length)

    def _next_length(self, direction: int) -> None:
        lengths = sorted({*self._listed.lengths, self._mode.length})
        self._set_length(cycled(lengths, self._mode.length, direction))

    def _ask_length(self) -> None:
        prompt = "A time, such as 90 s or 2:30." if self._mode.length_is_time else "How many rows?"
        now = length_phrase(self._mode, self._mode.length)
        self.app.push(TextEntry(self.app, "Length", prompt, "Length", self._set_length, now))

    def _set_length(self, length: int | str) -> None:
        try:
            self._mode = of_length(self._listed, length)
        except DefinitionError as error:
            self.app.notify(sentence(str(error)))
            self._ask_length()
        else:
            self._lengths[self._listed.digest] = length

    def _next_level(self, direction: int) -> None:
        levels = self._rules.start_levels
        self._level = cycled(levels, self._level, direction)

    def _ask_name(self, seat: str) -> None:
        def done(name: str) -> None:
            self._names[seat] = name
            self.app.database.remember(seat, name)

        prompt = "Rounds won are counted under this name."
        title, name = DEFAULT_NAMES[seat], self._names[seat]
        self.app.push(NameEntry(self.app, title, prompt, "Name", done, name))
