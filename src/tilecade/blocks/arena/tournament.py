"""Every pair of seats, match after match, on all the cores."""

import os
import pickle
from collections.abc import Generator, Sequence
from functools import partial
from itertools import combinations, product
from pathlib import Path

from tilecade.blocks.api.game import Game, RulesChoice, rules_of
from tilecade.blocks.arena.bout import Fixture, MatchResult, Terms, play_bout
from tilecade.blocks.arena.report import Report, report_of
from tilecade.blocks.arena.seats import Conditions, Function, seat_for
from tilecade.blocks.engine.chance import SEEDS
from tilecade.blocks.rules.rule_sets import USUAL_RULES
from tilecade.integers import integer
from tilecade.jobs import results_of

MOST_SEATS = 16
MOST_MATCHES = 100_000  # in all
MOST_THINKING = 60  # seconds


def play(
    *seats: str | Function,
    matches: int = 20,
    seed: int = 1,
    rules: RulesChoice = USUAL_RULES,
    level: int | None = None,
    think: float | None = None,
    jobs: int | None = None,
    replays: bool = False,
    logs: str | os.PathLike[str] | None = None,
) -> Report:
    """Let each pair play that many matches. Raises ValueError for a seat that names no bot."""
    terms = Terms(seats, rules_of(rules), level, think, replays, Path(logs) if logs else None)
    fixtures = fixtures_for(terms, integer(matches, "matches"), integer(seed, "the seed"))
    return report_of(list(results(terms, fixtures, jobs)), len(seats))


def fixtures_for(terms: Terms, matches: int, seed: int) -> list[Fixture]:
    """Raise ValueError unless they can be played."""
    if not 2 <= len(terms.bots) <= MOST_SEATS:
        raise ValueError(f"the arena has 2 to {MOST_SEATS} seats, not {len(terms.bots)}")
    pairs = list(combinations(range(len(terms.bots)), 2))
    if not 1 <= matches * len(pairs) <= MOST_MATCHES:
        raise ValueError(f"there must be from 1 to {MOST_MATCHES} matches in all")
    if terms.think is not None and not 0 < terms.think <= MOST_THINKING:
        raise ValueError(f"the thinking time must be above 0 and at most {MOST_THINKING} seconds")
    Game(terms.rules, level=terms.level)
    for bot in terms.bots:
        seat_for(bot, Conditions(terms.rules, 0, terms.think, None))
    return [
        Fixture(number, pair, (seed + index - index % 2) % SEEDS, index % 2 == 1)
        for number, (index, pair) in enumerate(product(range(matches), pairs), 1)
    ]


def results(
    terms: Terms, fixtures: Sequence[Fixture], jobs: int | None
) -> Generator[MatchResult, None, None]:
    if terms.logs:
        terms.logs.mkdir(parents=True, exist_ok=True)
    try:
        pickle.dumps(terms)
    except (pickle.PicklingError, AttributeError, TypeError):
        jobs = 1  # a lambda or a local function cannot go to another process
    return results_of(partial(play_bout, terms), fixtures, jobs)
