"""The blocks menu: choosing what to play."""

from functools import partial
from typing import TYPE_CHECKING, cast

from tilecade.blocks.bot.strengths import STRONGEST
from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.match.modes import RULES
from tilecade.blocks.rules.modes import modes_of
from tilecade.blocks.rules.rule_sets import RULE_SETS, usual_rules
from tilecade.play.app import App
from tilecade.play.blocks.custom import CustomMenu
from tilecade.play.blocks.local_match import GameScreen
from tilecade.play.blocks.replays import ReplaysMenu
from tilecade.play.blocks.scores import ScoresMenu
from tilecade.play.blocks.series import DEFAULT_NAMES, Series, remembered_name
from tilecade.play.network.join_options import JoinOptions
from tilecade.play.widgets.menu import Item, Menu, action, choice, cycled, text
from tilecade.play.widgets.text_entry import NameEntry

if TYPE_CHECKING:
    from tilecade.net.protocol.messages import RulesName

_SEATS = ("player1", "player2")


class BlocksMenu(Menu):
    title = "Blocks"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        recall = app.database.recall
        self._names = {seat: remembered_name(app, seat) for seat in _SEATS}
        self._bot: int | None = None
        self._use(RULES.get(recall("blocks.rules", ""), usual_rules()), recall("blocks.mode", ""))

    def items(self) -> list[Item]:
        app, mode = self.app, self._mode
        goal = f"{mode.about.capitalize()}."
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
            choice("Mode", mode.name, self._next_mode, goal),
            *([level] if mode.chooses_level else []),
            *([against, *(seats if self._bot is None else [])] if mode.is_versus else []),
            action("Custom game", self._customise, "Change the rules, try them and save them."),
            text(),
            *([host] if app.platform.start_server else []),
            action("Join", self._join, "Find a match on this network."),
            text(),
            action("High scores", lambda: app.push(ScoresMenu(app, self._rules, mode))),
            action("Replays", lambda: app.push(ReplaysMenu(app)), "Every game, newest first."),
        ]

    def _start(self) -> None:
        app, rules, mode = self.app, self._rules, self._mode
        app.database.remember("blocks.rules", rules.name)
        app.database.remember("blocks.mode", mode.name)
        level = self._level if mode.chooses_level else rules.first_level
        app.push(
            GameScreen(app, Series(rules, mode, level, bot=self._bot if mode.is_versus else None))
        )

    def _customise(self) -> None:
        def saved(rules: Rules) -> None:
            self._use(rules, self._mode.name)

        self.app.push(CustomMenu(self.app, self._rules, self._mode.name, saved))

    def _host(self) -> None:
        from tilecade.play.network.start import HostMenu  # 25 ms, which `blocks play` is spared

        self.app.push(HostMenu(self.app, cast("RulesName", self._rules.name)))

    def _join(self) -> None:
        from tilecade.play.network.start import JoinMenu  # 25 ms, which `blocks play` is spared

        self.app.push(JoinMenu(self.app, JoinOptions()))

    def _next_opponent(self, direction: int) -> None:
        self._bot = cycled([None, *range(STRONGEST + 1)], self._bot, direction)

    def _use(self, rules: Rules, mode_name: str) -> None:
        modes = modes_of(rules)
        self._rules = rules
        self._mode = modes.get(mode_name, modes["marathon"])
        self._level = rules.first_level

    def _next_rules(self, direction: int) -> None:
        choices = dict.fromkeys([*RULE_SETS.listing()[0], self._rules])
        self._use(cycled(list(choices), self._rules, direction), self._mode.name)

    def _next_mode(self, direction: int) -> None:
        self._mode = cycled(list(modes_of(self._rules).values()), self._mode, direction)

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
