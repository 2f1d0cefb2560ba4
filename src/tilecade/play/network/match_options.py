"""The options of the next match, which the leader changes and all can read."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec.structs import replace

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.library import DefinitionError
from tilecade.blocks.rules.modes import MODES
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.net.protocol.client import Stage
from tilecade.net.protocol.messages import MatchOptions
from tilecade.net.protocol.ring import options_for, rules_of
from tilecade.play.network.visit import RoomMenu, Visit
from tilecade.play.widgets.menu import Item, action, choice, cycled, record, text
from tilecade.text import clock, counted, sentence, shortened

_LONGEST_RULES_NAME = 16  # in a summary
_LENGTHS = {"sprint": (10, 20, 40, 100), "dig": (5, 10, 18, 40, 100)}
_SUDDEN_DEATHS = (0, 30, 60, 120, 180, 300)
_SERIES = (0, 2, 3, 5, 7, 10)

# By value: how it is shown, and what it means.
_GAMES = {
    "versus": ("versus", "Clear rows to send grey ones to the others."),
    "sprint": ("sprint race", "All get the same pieces. The quickest to clear the rows wins."),
    "dig": ("dig race", "All get the same grey rows. The quickest to clear them wins."),
}
_ENDINGS = {
    "last": ("last standing", "The match goes on until one is left."),
    "first": ("first top-out", "The best score among the rest then wins."),
}
_TARGETS = {
    "ring": ("the next seat", "Grey rows go round the ring of seats."),
    "random": ("anyone", "Each attack goes to a player drawn by lot."),
    "leader": ("the strongest", "Grey rows go to whoever has sent the most."),
    "attacker": ("your attacker", "Grey rows go back to whoever last attacked you."),
}


def length_of(options: MatchOptions) -> int:
    return options.length or MODES.built_in(options.game).length


def headline(options: MatchOptions) -> str:
    game = f"{shortened(options.rules, _LONGEST_RULES_NAME)} {_GAMES[options.game][0]}"
    return f"{game}, first to {options.first_to}" if options.first_to else game


def details(options: MatchOptions) -> str:
    if options.game != "versus":
        return f"{counted(length_of(options), 'row')}. {_GAMES[options.game][1]}"
    late = options.speed_up_after
    words = f"To the {_ENDINGS[options.ending][0]}. {_TARGETS[options.targeting][1]}"
    return f"{words} Sudden death after {clock(late)}." if late else words


class OptionsMenu(RoomMenu):
    title = "Match options"

    def __init__(self, visit: Visit) -> None:
        super().__init__(visit)
        self._chosen: MatchOptions | None = None  # keys may come faster than the host answers
        self._rule_sets: list[Rules] = []

    def items(self) -> list[Item]:
        options = self._options
        about = shortened(rules_of(options).about, 120)
        rules = choice("Rules", options.rules, self._next_rules, about)
        rows = [rules, self._named("Game", "game", _GAMES)]
        if options.game == "versus":
            rows += [
                self._named("Ends at", "ending", _ENDINGS),
                self._named("Attacks go to", "targeting", _TARGETS),
                self._numbered(
                    "Sudden death",
                    ("speed_up_after", options.speed_up_after, _SUDDEN_DEATHS),
                    lambda seconds: f"after {clock(seconds)}" if seconds else "never",
                    "Grey rows then rise by themselves, ever faster, so that the match ends.",
                ),
            ]
        else:
            lengths = ("length", length_of(options), _LENGTHS[options.game])
            rows += [self._numbered("Length", lengths, lambda rows: counted(rows, "row"), "")]
        series = self._numbered(
            "Series",
            ("first_to", options.first_to, _SERIES),
            lambda wins: f"first to {wins}" if wins else "none",
            "A new series counts the wins from nothing.",
        )
        rows.append(series)
        if self._obstacle:
            rows = [record(item.row.cells, self._refuse, item.help) for item in rows]
        return [*rows, text(), action("Done", self.back)]

    @property
    def _options(self) -> MatchOptions:
        return self._chosen if self._chosen and not self._obstacle else self.visit.lobby.options

    @property
    def _obstacle(self) -> str:
        if not self.client.leads:
            return "Only the leader can change the options."
        if self.client.stage is Stage.MATCH:
            return "The options can be changed once this match is over."
        return "" if self.client.online else "The link to the host is down."

    def _named(self, label: str, field: str, values: Mapping[str, tuple[str, str]]) -> Item:
        value = getattr(self._options, field)
        shown, help = values[value]
        return choice(label, shown, self._cycling(field, value, values), help)

    def _numbered(
        self,
        label: str,
        setting: tuple[str, int, Iterable[int]],
        shown: Callable[[int], str],
        help: str,
    ) -> Item:
        """`setting` is the field, its value and the usual values."""
        field, value, usual = setting
        return choice(
            label, shown(value), self._cycling(field, value, sorted({*usual, value})), help
        )

    def _cycling(self, field: str, value: Any, values: Iterable[Any]) -> Callable[[int], None]:
        def change(direction: int) -> None:
            changes = {field: cycled(list(values), value, direction)}
            if field == "game":
                changes["length"] = 0
            self._configure(replace(self._options, **changes))

        return change

    def _next_rules(self, direction: int) -> None:
        current = rules_of(self._options)
        if not self._rule_sets:
            self._rule_sets = self._sendable_rule_sets()
        if all(each.digest != current.digest for each in self._rule_sets):
            self._rule_sets.append(current)  # another leader's, or given by its path
        same = [each for each in self._rule_sets if each.digest == current.digest]
        here = next((each for each in same if each.name == current.name), same[0])
        usual = options_for(cycled(self._rule_sets, here, direction))
        self._configure(
            replace(
                self._options, rules=usual.rules, definition=usual.definition, ending=usual.ending
            )
        )

    def _sendable_rule_sets(self) -> list[Rules]:
        rule_sets, problems = RULE_SETS.listing()
        for rules in list(rule_sets):
            try:
                options_for(rules)
            except DefinitionError as error:
                rule_sets.remove(rules)
                problems.append(sentence(str(error)))
        for problem in problems:
            if problem not in self.app.problems:
                self.app.report(problem)
        return rule_sets

    def _configure(self, options: MatchOptions) -> None:
        self._chosen = options
        self.client.configure(options)

    def _refuse(self) -> None:
        self.app.notify(self._obstacle)
