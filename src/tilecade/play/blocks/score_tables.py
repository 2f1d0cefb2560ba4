"""The high-score tables. Each belongs to the contents of a rule set and a mode, not their names."""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tilecade.blocks.engine.rules import Rules
from tilecade.blocks.rules.mode import Mode, Ranking
from tilecade.blocks.rules.modes import MODES, modes_of, rules_for
from tilecade.blocks.rules.rule_sets import RULE_SETS
from tilecade.play.blocks.figures import stopwatch
from tilecade.store.database.connection import Database
from tilecade.store.database.games import GameRecord, Games, Order
from tilecade.text import fit_name, plain

_ORDERS = {
    Ranking.SCORE: Order.SCORE,
    Ranking.TIME: Order.QUICKEST,
    Ranking.SURVIVAL: Order.LONGEST,
}
_COUNTED = {
    Ranking.ROWS: "Rows",
    Ranking.GREY_ROWS: "Grey rows",
    Ranking.COMBO: "Combo",
    Ranking.PERFECT_CLEARS: "Perfect clears",
}
_RANKED = {ranking.value for ranking in Ranking if ranking is not Ranking.NONE}
_DIGITS_SHOWN = 4  # of a digest, which tell an earlier version from today's


class Contest(NamedTuple):
    """What one table is for."""

    rules: str
    mode: str
    digests: tuple[str, str]
    ranking: Ranking

    @classmethod
    def of(cls, rules: Rules, mode: Mode) -> "Contest":
        return cls(
            rules.name, mode.name, (rules_for(mode, rules).digest, mode.digest), mode.ranking
        )


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]
    game_ids: list[int]  # of each row, unless the rows are totals


def contests(database: Database) -> list[Contest]:
    """Return those of today's files, and those that only stored games tell of, by rule set."""
    rule_sets, modes = RULE_SETS.listing()[0], MODES.listing()[0]
    found = [
        Contest.of(rules, mode)
        for rules in rule_sets
        for mode in modes_of(rules, modes).values()
        if mode.ranking is not Ranking.NONE and not mode.puzzles
    ]
    known = {contest.digests for contest in found}
    rules_names = {contest.digests[0]: contest.rules for contest in reversed(found)}
    for game in Games(database).latest_of_each_table():
        rules_digest, mode_digest = digests = game.rules_digest, game.mode_digest
        if digests not in known and game.ranking in _RANKED:
            unused = _unused(game.rules, rules_digest, rules_names.values())
            rules = rules_names.setdefault(rules_digest, unused)
            mode = _unused(game.mode, mode_digest, (c.mode for c in found if c.rules == rules))
            found.append(Contest(rules, mode, digests, Ranking(game.ranking)))
    order = list(dict.fromkeys(contest.rules for contest in found))
    return sorted(found, key=lambda contest: order.index(contest.rules))


def best_games(database: Database, contest: Contest) -> list[GameRecord]:
    if contest.ranking in (Ranking.NONE, Ranking.WINS):
        return []
    return Games(database).best(*contest.digests, _ORDERS.get(contest.ranking, Order.COUNT))


def score_table(database: Database, contest: Contest) -> Table:
    if contest.ranking is Ranking.WINS:
        wins = Games(database).most_ranked(*contest.digests)
        return Table(("#", "Name", "Rounds won"), _placed(wins), [])
    games = best_games(database, contest)
    if not games:
        return Table((), [], [])
    has_grades = any(game.grade for game in games)
    cells = [_cells(game, contest.ranking, has_grades) for game in games]
    rows = _placed([list(each.values()) for each in cells])
    return Table(("#", *cells[0]), rows, [game.id for game in games])


def _cells(game: GameRecord, ranking: Ranking, has_grades: bool) -> dict[str, object]:
    figures: dict[str, object]
    if ranking is Ranking.SCORE:
        figures = {"Score": game.score, "Lines": game.lines, "Level": game.level}
    elif ranking in _COUNTED:
        figures = {_COUNTED[ranking]: game.count, "Time": stopwatch(game.frames)}
    else:
        figures = {"Time": stopwatch(game.frames), "Pieces": game.pieces}
    grade = {"Grade": plain(game.grade)} if has_grades and ranking is Ranking.SCORE else {}
    day = time.strftime("%Y-%m-%d", time.localtime(game.played_at))
    return {"Name": game.name, **grade, **figures, "Date": day}


def _placed(entries: Sequence[Sequence[object]]) -> list[tuple[str, ...]]:
    return [
        (str(place), fit_name(str(name)), *map(str, rest))
        for place, (name, *rest) in enumerate(entries, 1)
    ]


def _unused(name: str, digest: str, used: Iterable[str]) -> str:
    return plain(f"{name} #{digest[:_DIGITS_SHOWN]}" if name in used else name)
